import { groupBy } from '../../base/collections';
import type { NodeId } from '../../kube/ref';
import type { Graph } from '../chains';
import type { EdgeType } from '../report';
import { type Hub, hubsOf } from './hubs';
import { inSequence, type Moments, momentsOf, type Ordering } from './moments';
import { type Redundancy, redundantDependencies } from './redundant';
import { isStart, type Moment } from './start-order';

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
export function stepsOf(moments: Moments, first: NodeId, orderings: readonly Ordering[]): Step[] {
  const steps: Step[] = [{ id: first }];
  const places = new Map([[first, 0]]);
  for (const { after, edge } of orderings) {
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
const plainness = (ordering?: Ordering) => ['appliedBy', 'dependsOn'].indexOf(ordering?.edge?.type ?? '');

/** Each moment's wave, and the ordering that put it there. */
function place({ orderings }: Moments, groups: readonly Moment[][]) {
  const incoming = groupBy(orderings, ({ after }) => after);
  const places = new Map<Moment, { wave: number; ordering?: Ordering }>();
  for (const members of groups) {
    let best: { wave: number; ordering?: Ordering } = { wave: 0 };
    for (const ordering of members.flatMap((moment) => incoming.get(moment) ?? [])) {
      const earlier = places.get(ordering.before);
      if (!earlier) continue;
      const wave = earlier.wave + ((ordering.edge && isStart(ordering.after)) || members.length > 1 ? 1 : 0);

      if (wave > best.wave || (wave === best.wave && plainness(ordering) > plainness(best.ordering)))
        best = { wave, ordering };
    }
    for (const moment of members) places.set(moment, best);
  }
  return places;
}

export function orderOf(graph: Graph): Order {
  const moments = momentsOf(graph);
  const groups = inSequence(moments.count, moments.orderings);
  const places = place(moments, groups);
  const byWave = groupBy(
    graph.nodes.map(({ id }) => id),
    (id) => places.get(moments.start(id))?.wave ?? 0,
  );
  const waves = [...byWave].sort(([a], [b]) => a - b).map(([, ids]) => ids);

  const last = waves.at(-1)?.[0];
  const way: Ordering[] = [];
  for (
    let ordering = last && places.get(moments.start(last))?.ordering;
    ordering;
    ordering = places.get(ordering.before)?.ordering
  )
    way.push(ordering);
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
