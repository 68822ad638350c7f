import { latest, MINUTE, SECOND } from '../../base/duration';
import { awaitsCleanUp, type FluxObject } from '../../flux/flux-object';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { trueCondition } from '../../kube/conditions';

/** How long past its time something may be before it counts as overdue. A busy controller's queue is minutes long. */
export const GRACE = {
  firstRun: 5 * MINUTE,
  /** A shard that nobody watches is a likelier reason than a queue. */
  firstRunInShard: MINUTE,
  queue: 10 * MINUTE,
  timeout: 5 * MINUTE,
  /** For a fault that usually passes by itself, and for a rollout that nobody times. */
  passing: 15 * MINUTE,
  /** For a rollout whose Pods cannot be read. */
  unread: 5 * MINUTE,
  deletion: MINUTE,
  /** An operator's first attempt often meets something that is not up yet. */
  firstError: MINUTE,
  /** For an object that another needs, and that nothing is known to make. */
  toAppear: 2 * MINUTE,
  /** kubelet tries a mount again after two minutes at most. */
  kubeletRetry: 3 * MINUTE,
  controllerStart: 2 * MINUTE,
  /** How long a controller goes on trying one download. */
  download: 4 * MINUTE,
  /** Between two objects of one apply. */
  sameApply: 10 * SECOND,
  /** For a claim to be matched with a volume, which is tried every 15 seconds. */
  binding: 30 * SECOND,
  /** For a volume to be provisioned, or to move to another node. */
  volume: 3 * MINUTE,
  nodeRestart: 5 * MINUTE,
  /** Between two objects of one bootstrap. */
  sameBootstrap: 60 * MINUTE,
} as const;

/** An uninstall waits for its hooks and for its Pods to end, up to the release's timeout. */
export const deletionGrace = (flux: FluxObject | undefined): number =>
  GRACE.deletion + (flux && isHelmRelease(flux) && awaitsCleanUp(flux) ? flux.timeout : 0);

/** A status restored from a backup is older than its object, and nothing is due before its object exists. */
export const notBeforeCreation = (flux: FluxObject, ...times: (number | undefined)[]): number | undefined =>
  latest(flux.created, ...times);

/** When the step that it is at runs out of time. */
export function timeoutOf(flux: FluxObject): number | undefined {
  const started = notBeforeCreation(flux, trueCondition(flux.conditions, 'Reconciling')?.since, flux.ready?.since);
  return started === undefined ? undefined : started + flux.timeout;
}
