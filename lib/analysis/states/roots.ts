import { byId, sameItems } from '../../base/collections';
import { loops } from '../../base/traverse';
import { failedCleanUp } from '../../flux/failure';
import type { NodeId } from '../../kube/ref';
import { tracerOf } from '../graph/edge-facts';
import { blockersOf, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { failsBehindGate } from './custom-resources';
import { type Reach, reachOf } from './reach';

/** A cause before it is put into words. */
export interface RootCause {
  /** Sorted. */
  readonly members: readonly [ResolvedNode, ...ResolvedNode[]];
  readonly reach: Reach;
}

const makesCause = (edge: ResolvedEdge) => edge.blocking || tracerOf(edge)?.isAlwaysCause;

function isEnd(node: ResolvedNode): boolean {
  if (node.state === 'blocked') return false;
  if (node.flux && (node.state === 'failed' || failedCleanUp(node.flux))) return true;
  return failsBehindGate(node) || node.incoming.some(makesCause);
}

/** Stage 5: the ends of blocking edges, their cycles, and failed Flux objects. */
export function findRootCauses({ active }: ResolvedGraph, known?: ReadonlyMap<NodeId, Reach>): RootCause[] {
  function rootOf(members: RootCause['members'], isCycle: boolean): RootCause {
    const kept = known?.get(members[0].id);
    const ids = members.map(({ id }) => id);
    const stillHolds = kept?.isCycle === isCycle && sameItems(kept.members, ids);
    return { members, reach: stillHolds ? kept : reachOf(members, isCycle) };
  }
  const blocked = active.filter(({ state }) => state === 'blocked');
  const ends = [...new Set([...active, ...blocked.flatMap(blockersOf)])].filter(isEnd);
  return [
    ...ends.map((node) => rootOf([node], false)),
    ...loops(blocked, blockersOf).map((members) => rootOf(members.sort(byId) as [ResolvedNode], true)),
  ].sort((a, b) => byId(a.members[0], b.members[0]));
}
