import { stronglyConnected } from '../../base/traverse';
import { isFluxKind } from '../../flux/kinds';
import { isHelmChart } from '../../flux/kinds/sources';
import type { NodeId } from '../../kube/ref';
import { type Graph, wiringOf } from '../chains';
import type { Edge } from '../report';
import {
  type Constraint,
  constraintOf,
  type Moment,
  type OrderEdge,
  type OrderNode,
  readyOf,
  startOf,
} from './start-order';

/** One moment comes before another. */
export interface Ordering {
  readonly before: Moment;
  readonly after: Moment;
  /** Absent between a node's own two moments, and before a generated chart. */
  readonly edge?: Edge;
  readonly strength: Constraint['strength'];
}

export interface Moments {
  readonly count: number;
  /** Those that would close a loop, and may give way, have done so. */
  readonly orderings: readonly Ordering[];
  node(id: NodeId): OrderNode | undefined;
  start(id: NodeId): Moment;
  ready(id: NodeId): Moment;
  idOf(moment: Moment): NodeId;
}

export const isSoft = ({ strength }: Ordering): boolean => strength === 'soft';

export const appliersOf = ({ edges }: Graph, id: NodeId): NodeId[] =>
  wiringOf(edges)
    .needs(id)
    .flatMap(({ type, to }) => (type === 'appliedBy' && to !== id ? to : []));

/** Groups of moments that wait for one another, most of one moment. Each comes after all that it waits for. */
export function inSequence(count: number, orderings: readonly Ordering[]): Moment[][] {
  const earlier = Array.from({ length: count }, (): Moment[] => []);
  for (const { before, after } of orderings) earlier[after]?.push(before);
  return stronglyConnected(earlier.keys(), (moment) => earlier[moment] ?? []);
}

function withoutLoops(count: number, orderings: readonly Ordering[], givesWay: Ordering['strength']): Ordering[] {
  const group = new Int32Array(count);
  inSequence(count, orderings).forEach((members, index) => members.forEach((moment) => (group[moment] = index)));
  return orderings.filter(({ before, after, strength }) => group[before] !== group[after] || strength !== givesWay);
}

const applierNodes = ({ edges }: OrderNode) =>
  edges.filter(({ type, from, to }) => type === 'appliedBy' && from !== to).map(({ to }) => to);

/** What Flux does not enforce, but what places a node in the right wave. */
function placementsOf({ from, to, type }: OrderEdge, edge: Edge): Ordering[] {
  const appliers = applierNodes(to);
  // A release's own chart is made only once the release has been applied.
  if (type === 'source' && isHelmChart(to.target) && !appliers.length)
    return applierNodes(from).map((applier) => ({ before: startOf(applier), after: startOf(to), strength: 'soft' }));
  if (type !== 'healthCheck' || appliers.includes(from)) return [];
  // A workload with no applier on record is taken to come from whatever checks it.
  return !appliers.length && !isFluxKind(to.target)
    ? [{ before: startOf(from), after: startOf(to), edge, strength: 'soft' }]
    : [{ before: readyOf(to), after: startOf(from), edge, strength: 'soft' }];
}

export function momentsOf(graph: Graph): Moments {
  const nodes = new Map(
    graph.nodes.map((target, position) => {
      const { id, state } = target;
      return [id, { id, state, position, target, edges: [] as OrderEdge[] }];
    }),
  );
  const wired = graph.edges.flatMap((edge) => {
    const [from, to] = [nodes.get(edge.from), nodes.get(edge.to)];
    if (!from || !to) return [];
    const joined: OrderEdge = { from, to, type: edge.type, weak: edge.weak };
    from.edges.push(joined);
    return { edge, joined };
  });

  const all = [
    ...[...nodes.values()].map((node): Ordering => ({ before: startOf(node), after: readyOf(node), strength: 'firm' })),
    ...wired.flatMap(({ edge, joined }) => {
      const constraint = constraintOf(joined, edge.readyExpr);
      return constraint ? [{ ...constraint, edge }, ...placementsOf(joined, edge)] : [];
    }),
  ];
  const count = 2 * graph.nodes.length;
  const nodeOf = (id: NodeId) => nodes.get(id) ?? { position: -1 };
  return {
    count,
    orderings: withoutLoops(count, withoutLoops(count, all, 'seeded'), 'soft'),
    node: (id) => nodes.get(id),
    start: (id) => startOf(nodeOf(id)),
    ready: (id) => readyOf(nodeOf(id)),
    idOf: (moment) => graph.nodes[moment >> 1]?.id ?? '',
  };
}
