import { append, byId } from '../../base/collections';
import { loops, reachable } from '../../base/traverse';
import { failedCleanUp } from '../../flux/failure';
import type { NodeId } from '../../kube/ref';
import { tracerOf } from '../graph/edge-facts';
import { blockersOf, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { failsBehindGate, isPassedCheck } from './custom-resources';

/** A cause before it is put into words. All three lists are sorted. */
export interface RootCause {
  readonly members: readonly [ResolvedNode, ...ResolvedNode[]];
  readonly isCycle: boolean;
  readonly blocks: readonly ResolvedNode[];
  readonly atRisk: readonly ResolvedNode[];
}

const from = (edges: readonly ResolvedEdge[], keep: (edge: ResolvedEdge) => boolean) =>
  edges.filter(keep).map((edge) => edge.from);

// What a node applied, or once installed, stays there whatever becomes of that node.
const carriesRisk = (edge: ResolvedEdge) =>
  edge.type !== 'appliedBy' &&
  (!edge.weak || (isPassedCheck(edge) && edge.to.status.why.is === 'own-error')) &&
  (edge.type !== 'needs' || !!tracerOf(edge)?.carriesRisk);

function rootOf(members: RootCause['members'], isCycle: boolean): RootCause {
  const own = new Set(members);
  const blocks = [...reachable<ResolvedNode>(members, ({ incoming }) => from(incoming, (edge) => edge.blocking))];
  const downstream = [
    ...reachable<ResolvedNode>(members, ({ incoming }) => from(incoming, (edge) => edge.blocking || carriesRisk(edge))),
  ];
  // Where the cause is itself ready, only those that it blocks pass the risk on.
  const exposed =
    members[0].state === 'ready'
      ? [...reachable(blocks.slice(members.length), ({ incoming }) => from(incoming, carriesRisk))]
      : downstream;
  return {
    members,
    isCycle,
    blocks: blocks.filter((node) => !own.has(node)).sort(byId),
    atRisk: exposed.filter((node) => node.state === 'ready' && !own.has(node)).sort(byId),
  };
}

function isEnd(node: ResolvedNode): boolean {
  if (node.state === 'blocked') return false;
  if (node.flux && (node.state === 'failed' || failedCleanUp(node.flux))) return true;
  return failsBehindGate(node) || node.incoming.some((edge) => edge.blocking || tracerOf(edge)?.isAlwaysCause);
}

/** Stage 5: the ends of blocking edges, their cycles, and failed Flux objects. */
export function findRootCauses({ nodes }: ResolvedGraph): RootCause[] {
  const cycles = loops(
    nodes.filter(({ state }) => state === 'blocked'),
    blockersOf,
  );
  return [
    ...nodes.filter(isEnd).map((node) => rootOf([node], false)),
    ...cycles.map((members) => rootOf(members.sort(byId) as [ResolvedNode, ...ResolvedNode[]], true)),
  ].sort((a, b) => byId(a.members[0], b.members[0]));
}

/** For each node, the ids of the roots that `reach` puts it under. Nodes under one root share one list. */
export function causeIdsByNode(
  roots: readonly RootCause[],
  reach: (root: RootCause) => readonly ResolvedNode[],
): Map<ResolvedNode, readonly NodeId[]> {
  const lists = new Map<ResolvedNode, (readonly NodeId[])[]>();
  for (const root of roots) {
    const ids = root.members.map(({ id }) => id);
    for (const node of reach(root)) append(lists, node, ids);
  }
  return new Map(
    [...lists].map(([node, [first = [], ...rest]]) => [node, rest.length ? first.concat(...rest).sort() : first]),
  );
}
