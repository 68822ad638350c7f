import { isServing } from '../../kube/health/workloads';
import type { NodeId } from '../../kube/ref';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { causeIdsByNode, type RootCause } from './roots';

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

/** For each Ready node: the causes upstream of it, and what it owns or needs that has broken since it last ran. */
export function risksOf(graph: ResolvedGraph, roots: readonly RootCause[]): Map<ResolvedNode, readonly NodeId[]> {
  const risks = causeIdsByNode(roots, (root) => root.atRisk);
  for (const broken of graph.nodes.filter(isBroken)) {
    const users = broken.incoming.filter(({ weak, type }) => !weak || type === 'healthCheck').map(({ from }) => from);
    for (const node of [...graph.ownership.ownersOf(broken), ...users]) {
      const ids = risks.get(node) ?? [];
      if (node.state === 'ready' && !ids.includes(broken.id)) risks.set(node, [...ids, broken.id].sort());
    }
  }
  return risks;
}
