import type { Failure } from '../../flux/failure';
import type { Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';

/** For what cannot be seen: whether a Kustomization has applied it since somebody failed to find it. */
export function wasAppliedSince(draft: Draft, target: Target, failure: Failure): boolean {
  const lister = draft.ownership.listedBy(target.id)?.known.flux;
  if (lister?.kind !== 'Kustomization' || failure.at === undefined || draft.world.sight(target) === 'absent')
    return false;
  return lister.ready?.status === 'True' && (lister.ready.since ?? 0) >= failure.at;
}
