import type { NodeId } from '../kube/ref';
import { firstWhere, groupBy, lazy, perObject } from '../base/collections';
import type { Cause, Edge, Report, ReportNode } from './report';
import { pathBack, shortestLoop, walk } from '../base/traverse';

export type Graph = Pick<Report, 'nodes' | 'edges'>;

/** Edges by the node at either end. */
export interface Wiring {
  needs(id: NodeId): readonly Edge[];
  neededBy(id: NodeId): readonly Edge[];
}

/** A node on a chain, with the edge to the next. The last step has none, unless it leads back into a cycle. */
export interface ChainStep {
  readonly node: ReportNode;
  readonly edge?: Edge;
}

/** Runs from a node that waits to the cause that it waits for. */
export type Chain = readonly ChainStep[];

export type NodesById = Pick<ReadonlyMap<NodeId, ReportNode>, 'get' | 'has'>;

/** Looks up a Report's nodes, or some of them in its order, by bisection. An index would be built anew with every delta. */
export function nodesById(nodes: Graph['nodes']): NodesById {
  function get(id: NodeId) {
    const found = nodes[firstWhere(nodes, (node) => node.id >= id)];
    return found?.id === id ? found : undefined;
  }
  return { get, has: (id) => get(id) !== undefined };
}

// Reports share the lists that did not change, so these indexes outlive most deltas.
export const causesByMember = perObject(
  (causes: readonly Cause[]): ReadonlyMap<NodeId, Cause> =>
    new Map(causes.flatMap((cause) => cause.nodes.map((id) => [id, cause] as const))),
);

export const wiringOf = perObject((edges: Graph['edges']): Wiring => {
  const byFrom = lazy(() => groupBy(edges, (edge) => edge.from));
  const byTo = lazy(() => groupBy(edges, (edge) => edge.to));
  return { needs: (id) => byFrom().get(id) ?? [], neededBy: (id) => byTo().get(id) ?? [] };
});

export const blockersOf = (wiring: Wiring, id: NodeId): NodeId[] =>
  wiring
    .needs(id)
    .filter((edge) => edge.blocking)
    .map((edge) => edge.to);

export const waitersOf = (wiring: Wiring, id: NodeId): NodeId[] =>
  wiring
    .neededBy(id)
    .filter((edge) => edge.blocking)
    .map((edge) => edge.from);

/** The shortest chain from a node to each cause that holds it up, in the causes' rank order. */
export function chainsOf(report: Graph & Pick<Report, 'causes'>, id: NodeId): Chain[] {
  const wiring = wiringOf(report.edges);
  const reachedFrom = walk([id], (each) => blockersOf(wiring, each));
  return report.causes.flatMap((cause) => {
    if (!cause.nodes.some((member) => reachedFrom.has(member))) return [];
    const members = new Set(cause.nodes);
    const entry = [...reachedFrom.keys()].find((each) => members.has(each)) ?? id;
    const path = pathBack(reachedFrom, entry).reverse();
    return [stepsAlong(report, [...path, ...roundTheCycle(wiring, members, entry)])];
  });
}

/** The chain from the node that is furthest from a cause, which shows best how far it reaches. */
export function longestChain(report: Graph, cause: Pick<Cause, 'nodes'>): Chain {
  const wiring = wiringOf(report.edges);
  const reachedFrom = walk(cause.nodes, (id) => waitersOf(wiring, id));
  const path = pathBack(reachedFrom, [...reachedFrom.keys()].at(-1) ?? '');
  return stepsAlong(report, [...path, ...roundTheCycle(wiring, new Set(cause.nodes), path.at(-1) ?? '')]);
}

/** The shortest way from `entry` back to itself, without `entry` at its start. Empty where there is no cycle. */
function roundTheCycle(wiring: Wiring, members: ReadonlySet<NodeId>, entry: NodeId): NodeId[] {
  const loop = shortestLoop(entry, (id) => blockersOf(wiring, id).filter((other) => members.has(other)));
  return loop.length > 0 ? [...loop.slice(1), entry] : [];
}

function stepsAlong(report: Graph, path: readonly NodeId[]): Chain {
  const [nodes, wiring] = [nodesById(report.nodes), wiringOf(report.edges)];
  const closesCycle = path.indexOf(path.at(-1) ?? '') < path.length - 1;
  return (closesCycle ? path.slice(0, -1) : path).flatMap((id, index) => {
    const node = nodes.get(id);
    const edge = wiring.needs(id).find(({ to, blocking }) => blocking && to === path[index + 1]);
    return node ? { node, edge } : [];
  });
}
