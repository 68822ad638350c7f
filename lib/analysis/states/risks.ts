import { append } from '../../base/collections';
import { isServing } from '../../kube/health/workloads';
import type { NodeId } from '../../kube/ref';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';

/** A rollout or a scale-up that still serves is normal work. */
function isBroken({ state, status, indexed, flux, remote }: ResolvedNode): boolean {
  if (state === 'ready') return false;
  if (!indexed) return state === 'missing' || (!!remote && (state === 'failed' || state === 'blocked'));
  if (flux) return false;
  return (
    state === 'failed' ||
    state === 'blocked' ||
    state === 'terminating' ||
    (status.why.is === 'unhealthy' && indexed.target.group === 'apps' && !isServing(indexed.object))
  );
}

/** For each Ready node: what it owns or needs that has broken since it last ran. */
export function brokenParts(graph: ResolvedGraph): ReadonlyMap<NodeId, readonly NodeId[]> {
  const parts = new Map<NodeId, NodeId[]>();
  for (const broken of graph.active.filter(isBroken)) {
    const users = broken.incoming.filter(({ weak, type }) => !weak || type === 'healthCheck').map(({ from }) => from);
    for (const { id, state } of new Set([...graph.ownership.ownersOf(broken), ...users]))
      if (state === 'ready') append(parts, id, broken.id);
  }
  return parts;
}
