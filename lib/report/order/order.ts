import type { NodeId } from '../../kube/ref';
import type { Graph } from '../chains';
import { groupBy } from '../../base/collections';
import type { EdgeType } from '../report';
import { hubsOf, type Hub } from './hubs';
import { inSequence, isStart, momentsOf, type Link, type Moment, type Moments } from './moments';
import { redundantDependencies, type Redundancy } from './redundant';

/** A node on a way through the order, and the edge by which it follows the one before. */
export interface Step {
  readonly id: NodeId;
  readonly via?: { readonly from: NodeId; readonly to: NodeId; readonly type: EdgeType };
  /** What it applies and waits for before the next step can follow. */
  readonly inside?: readonly NodeId[];
}

export interface Order {
  /** Every node once, in the wave in which it would start on a fresh cluster. */
  readonly waves: readonly (readonly NodeId[])[];
  /** First to last. */
  readonly longestChain: readonly Step[];
  /** Nodes that wait for one another. They, and the waves that follow from them, never come up. */
  readonly cycles: readonly (readonly NodeId[])[];
  readonly redundant: readonly Redundancy[];
  readonly hubs: readonly Hub[];
}

/** A way that goes down into what a node applies, and comes back by its health check, is one step. */
export function stepsOf(moments: Moments, first: NodeId, links: readonly Link[]): Step[] {
  const steps: Step[] = [{ id: first }];
  const places = new Map([[first, 0]]);
  for (const { after, edge } of links) {
    if (!edge) continue;
    const id = moments.idOf(after);
    const place = isStart(after) ? -1 : (places.get(id) ?? -1);
    const step = steps[place];
    if (step?.id === id) {
      steps[place] = { ...step, inside: steps.splice(place + 1).flatMap((each) => [each.id, ...(each.inside ?? [])]) };
    } else {
      places.set(id, steps.length);
      steps.push({ id, via: { from: edge.from, to: edge.to, type: edge.type } });
    }
  }
  return steps;
}

/** Of ways that are equally long, the one that somebody wrote down reads best. */
const plainness = (link?: Link) => ['appliedBy', 'dependsOn'].indexOf(link?.edge?.type ?? '');

/** Each moment's wave, and the link that put it there. */
function place({ links }: Moments, groups: readonly Moment[][]) {
  const incoming = groupBy(links, ({ after }) => after);
  const places = new Map<Moment, { wave: number; link?: Link }>();
  for (const members of groups) {
    let best: { wave: number; link?: Link } = { wave: 0 };
    for (const link of members.flatMap((moment) => incoming.get(moment) ?? [])) {
      const earlier = places.get(link.before);
      if (!earlier) continue;
      const wave = earlier.wave + ((link.edge && isStart(link.after)) || members.length > 1 ? 1 : 0);

      if (wave > best.wave || (wave === best.wave && plainness(link) > plainness(best.link))) best = { wave, link };
    }
    for (const moment of members) places.set(moment, best);
  }
  return places;
}

export function orderOf(graph: Graph): Order {
  const moments = momentsOf(graph);
  const groups = inSequence(moments.count, moments.links);
  const places = place(moments, groups);
  const byWave = groupBy(
    graph.nodes.map(({ id }) => id),
    (id) => places.get(moments.start(id))?.wave ?? 0,
  );
  const waves = [...byWave].sort(([a], [b]) => a - b).map(([, ids]) => ids);

  const last = waves.at(-1)?.[0];
  const way: Link[] = [];
  for (let link = last && places.get(moments.start(last))?.link; link; link = places.get(link.before)?.link)
    way.push(link);
  way.reverse();

  return {
    waves,
    longestChain: last ? stepsOf(moments, way[0] ? moments.idOf(way[0].before) : last, way) : [],
    cycles: groups
      .filter((members) => members.length > 1)
      .map((members) => [...new Set(members.map(moments.idOf))].sort()),
    redundant: redundantDependencies(graph.edges),
    hubs: hubsOf(moments, groups),
  };
}
