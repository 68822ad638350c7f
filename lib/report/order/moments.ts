import { isFluxKind } from '../../flux/kinds';
import type { NodeId } from '../../kube/ref';
import { nodesById, wiringOf, type Graph } from '../chains';
import { groupBy } from '../../base/collections';
import type { Edge } from '../report';
import { loops, reachable, stronglyConnected } from '../../base/traverse';

/**
 * A node has two moments, its start and its readiness. A child starts after its parent's start, and a parent that
 * waits is ready after its child is: one moment a node would make that a cycle.
 */
export type Moment = number;

export interface Link {
  readonly before: Moment;
  readonly after: Moment;
  /** Absent between a node's own two moments, and before a generated chart. */
  readonly edge?: Edge;
  /** Flux does not enforce it. It places a node in the waves, and gives way where it would close a loop. */
  readonly soft?: true;
}

export interface Moments {
  readonly count: number;
  readonly links: readonly Link[];
  start(id: NodeId): Moment;
  ready(id: NodeId): Moment;
  idOf(moment: Moment): NodeId;
}

export const isStart = (moment: Moment): boolean => moment % 2 === 0;

export const appliersOf = ({ edges }: Graph, id: NodeId): NodeId[] =>
  wiringOf(edges)
    .needs(id)
    .flatMap(({ type, to }) => (type === 'appliedBy' && to !== id ? to : []));

/** Groups of moments that wait for one another, most of one moment. Each comes after all that it waits for. */
export function inSequence(count: number, links: readonly Link[]): Moment[][] {
  const earlier = Array.from({ length: count }, (): Moment[] => []);
  for (const { before, after } of links) earlier[after]?.push(before);
  return stronglyConnected(earlier.keys(), (moment) => earlier[moment] ?? []);
}

export function momentsOf(graph: Graph): Moments {
  const nodes = nodesById(graph.nodes);
  const numbers = new Map(graph.nodes.map(({ id }, index) => [id, 2 * index]));
  const start = (id: NodeId) => numbers.get(id) ?? -2;
  const ready = (id: NodeId) => start(id) + 1;
  const seeds = selfAppliers(graph);

  function linksOf(edge: Edge): Link[] {
    const { from, to, type } = edge;
    const target = nodes.get(to);
    if (edge.weak || !target || !nodes.has(from) || (from === to && type !== 'dependsOn')) return [];
    const afterStart = { before: start(to), after: start(from), edge };
    const afterReady = { before: ready(to), after: start(from), edge };
    if (type === 'appliedBy') return seeds.has(from) ? [] : [afterStart];
    if (edge.readyExpr === 'other') return [{ ...afterReady, soft: true }];
    if (type === 'needs') return [{ ...(target.kind === 'Kustomization' ? afterStart : afterReady), soft: true }];
    if (type === 'source' && target.kind === 'HelmChart' && appliersOf(graph, to).length === 0) {
      // A release's own chart is made only once the release has been applied.
      const made = appliersOf(graph, from).filter((id) => nodes.has(id));
      return [afterReady, ...made.map((id): Link => ({ before: start(id), after: start(to), soft: true }))];
    }
    if (type !== 'healthCheck') return [afterReady];

    const check = { before: ready(to), after: ready(from), edge };
    const appliers = appliersOf(graph, to);
    if (appliers.includes(from)) return [check];
    // A workload with no applier on record is taken to come from whatever checks it.
    if (appliers.length === 0 && !isFluxKind(target))
      return [check, { before: start(from), after: start(to), edge, soft: true }];
    return [check, { ...afterReady, soft: true }];
  }

  const count = 2 * graph.nodes.length;
  const all = [
    ...graph.nodes.map(({ id }) => ({ before: start(id), after: ready(id) })),
    ...graph.edges.flatMap(linksOf),
  ];
  const firm = withoutLoops(count, all, seededInputs(graph));
  const links = withoutLoops(count, firm, ({ soft }) => soft === true);
  return { count, links, start, ready, idOf: (moment) => graph.nodes[moment >> 1]?.id ?? '' };
}

function withoutLoops(count: number, links: readonly Link[], givesWay: (link: Link) => boolean): Link[] {
  const group = new Int32Array(count);
  inSequence(count, links).forEach((members, index) => members.forEach((moment) => (group[moment] = index)));
  return links.filter((link) => group[link.before] !== group[link.after] || !givesWay(link));
}

/** Of nodes that apply one another in a ring, the one that was put there by hand. */
function selfAppliers(graph: Graph): Set<NodeId> {
  const rings = loops(
    graph.nodes.map(({ id }) => id),
    (id) => appliersOf(graph, id),
  );
  const likeliest = (ring: NodeId[]) =>
    ring.sort().find((id) => id.startsWith('FluxInstance/')) ??
    ring.find((id) => id.endsWith('/flux-system')) ??
    ring[0];
  return new Set(rings.flatMap((ring) => likeliest(ring) ?? []));
}

/** A source or input that is applied by its own consumer, or from below it, was there before either. */
function seededInputs(graph: Graph): (link: Link) => boolean {
  const consumers = groupBy(
    graph.edges.filter(({ type }) => type === 'source' || type === 'input'),
    ({ to }) => to,
  );
  return ({ edge }) => {
    const uses = edge?.type === 'appliedBy' && consumers.get(edge.from);
    if (!uses || nodesById(graph.nodes).get(edge.from)?.state === 'missing') return false;
    const above = reachable([edge.to], (id) => appliersOf(graph, id));
    return uses.some(({ from }) => above.has(from));
  };
}
