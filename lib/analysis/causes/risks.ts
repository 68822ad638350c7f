import type { NodeId } from '../../kube/ref';
import { isServing } from '../../kube/health/workloads';
import type { Draft } from '../tracers/graph-builder';
import { idsByVertex, type Root } from './root-causes';
import type { Vertex } from '../graph/graph';

/** A rollout or a scale-up that still serves is normal work. */
function isBroken({ state, verdict, known }: Vertex): boolean {
  if (state === 'ready') return false;
  if (!known) return state === 'missing';
  if (known.flux) return false;
  return (
    state === 'failed' ||
    state === 'terminating' ||
    (verdict.why.is === 'unhealthy' && known.target.group === 'apps' && !isServing(known.object))
  );
}

/** For each Ready node: the causes upstream of it, and what it owns or needs that has broken since it last ran. */
export function risksOf(draft: Draft, roots: readonly Root[]): Map<Vertex, readonly NodeId[]> {
  const risks = idsByVertex(roots, (root) => root.atRisk);
  for (const broken of draft.vertices.filter(isBroken)) {
    const users = broken.incoming.filter(({ weak, type }) => !weak || type === 'healthCheck').map(({ from }) => from);
    for (const vertex of [...draft.ownership.ownersOf(broken), ...users]) {
      const known = risks.get(vertex) ?? [];
      if (vertex.state === 'ready' && !known.includes(broken.id)) risks.set(vertex, [...known, broken.id].sort());
    }
  }
  return risks;
}
