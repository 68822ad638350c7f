import { SECOND } from '../../base/duration';
import type { FluxObject } from '../../flux/flux-object';
import { helmActionOf } from '../../flux/kinds/helm-failures';
import { hookEventsOf, isHelmRelease, releaseName, releaseNamespace } from '../../flux/kinds/helm-release';
import type { Progress } from '../../flux/progress';
import { at, fields, time } from '../../kube/fields';
import { core, isJob } from '../../kube/group-kind';
import { fluxJobHealth } from '../../kube/health/built-in-kinds';
import type { Target } from '../../kube/ref';
import type { IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';

const HOOK_KINDS = [{ group: 'batch', kind: 'Job' }, core('Pod')];
const SLACK = 5 * SECOND;

/** Up to Flux 2.7 a hook gets no owner labels, so its chart's own labels or its name must tell. */
function belongsTo(flux: FluxObject, { labelledOwner, target, object }: IndexedObject): boolean {
  if (labelledOwner) return labelledOwner.id === flux.id;
  const labels = fields(object.metadata.labels);
  const instance = labels['app.kubernetes.io/instance'] ?? labels.release;
  return instance ? instance === releaseName(flux) : target.name.startsWith(`${releaseName(flux)}-`);
}

/** The hooks that a release's present or failed action ran, and that have not completed. They are in no inventory. */
export function unfinishedHooks({ index }: IndexedCluster, flux: FluxObject, { failure }: Progress): Target[] {
  if (!isHelmRelease(flux) || flux.kubeConfig) return [];
  const action = helmActionOf(flux.status);
  // One that an earlier action left behind holds nothing up. An action has its timeout for each of its three parts.
  const began = failure ? (failure.at ?? 0) - 3 * flux.timeout : (flux.ready?.since ?? 0);
  return HOOK_KINDS.flatMap((kind) => index.inNamespace(kind, releaseNamespace(flux)))
    .filter((hook) =>
      hookEventsOf(hook.object).some((event) => event === `pre-${action}` || event === `post-${action}`),
    )
    .filter(
      (hook) => belongsTo(flux, hook) && (time(hook.object.metadata.creationTimestamp) ?? Infinity) >= began - SLACK,
    )
    .filter(({ target, object }) =>
      isJob(target) ? fluxJobHealth(object).status !== 'Current' : at(object.status, 'phase') !== 'Succeeded',
    )
    .map(({ target }) => target);
}
