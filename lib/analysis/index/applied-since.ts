import type { Failure } from '../../flux/failure';
import { isKustomization } from '../../flux/kinds/kustomization';
import type { Target } from '../../kube/ref';
import type { IndexedCluster } from './index-cluster';

/** For what cannot be seen: whether a Kustomization has applied it since somebody failed to find it. */
export function wasAppliedSince({ index, ownership }: IndexedCluster, target: Target, failure: Failure): boolean {
  const lister = ownership.listedBy(target.id)?.flux;
  if (!lister || !isKustomization(lister) || failure.at === undefined || index.presenceOf(target) === 'absent')
    return false;
  return lister.ready?.status === 'True' && (lister.ready.since ?? 0) >= failure.at;
}
