import { at, integer, list, text } from '../fields';
import { CRD, type GroupKind, hasHealth, isKind, isService } from '../group-kind';
import type { KubeObject } from '../object';
import { current, type Health, inProgress } from './health';
import { generationLag } from './kstatus';

// The rules of Helm's own wait, the only one up to Flux 2.7. They are not kstatus's.

/** A count, or a percentage of `total`. */
function scaled(value: unknown, total: number, round: (share: number) => number): number {
  return integer(value) ?? round((Number.parseFloat(text(value)) * total) / 100);
}

function countersOf({ spec, status }: KubeObject) {
  const count = (name: string) => integer(at(status, name)) ?? 0;
  return { count, replicas: integer(at(spec, 'replicas')) ?? 1 };
}

function deploymentIsReady(object: KubeObject): boolean {
  const { count, replicas } = countersOf(object);
  const strategy = at(object.spec, 'strategy');
  const surge = scaled(at(strategy, 'rollingUpdate', 'maxSurge') ?? '25%', replicas, Math.ceil);
  const unavailable = scaled(at(strategy, 'rollingUpdate', 'maxUnavailable') ?? '25%', replicas, Math.floor);
  const tolerated = at(strategy, 'type') === 'Recreate' ? 0 : unavailable || (surge ? 0 : 1);
  // Helm counts the Pods of the new ReplicaSet alone. The old ones are taken to be ready.
  const readyAndNew = count('readyReplicas') - (count('replicas') - count('updatedReplicas'));
  return Math.max(readyAndNew, 0) >= replicas - tolerated;
}

const updatesOnDelete = ({ spec }: KubeObject) => at(spec, 'updateStrategy', 'type') === 'OnDelete';

function daemonSetIsReady(object: KubeObject): boolean {
  const { count } = countersOf(object);
  const desired = count('desiredNumberScheduled');
  const tolerated = scaled(
    at(object.spec, 'updateStrategy', 'rollingUpdate', 'maxUnavailable') ?? 1,
    desired,
    Math.ceil,
  );
  return (
    updatesOnDelete(object) ||
    (count('updatedNumberScheduled') === desired && count('numberReady') >= desired - tolerated)
  );
}

const IS_READY = new Map([
  ['Deployment', deploymentIsReady],
  ['DaemonSet', daemonSetIsReady],
]);

export const lacksLoadBalancerAddress = ({ spec, status }: KubeObject): boolean =>
  at(spec, 'type') === 'LoadBalancer' &&
  !list(at(spec, 'externalIPs')).length &&
  !list(at(status, 'loadBalancer', 'ingress')).length;

/** Whether Helm's wait looks at a kind at all. */
export const isKnownToHelmWait = (kind: GroupKind): boolean => hasHealth(kind) || isService(kind) || isKind(kind, CRD);

/** `polled` is what kstatus says, which is kept where the two agree. */
export function helmWaitHealth(kind: GroupKind, object: KubeObject, polled: Health): Health {
  if (isService(kind) && lacksLoadBalancerAddress(object)) return inProgress('it is a LoadBalancer with no address');
  const isObserved = at(object.status, 'observedGeneration') !== undefined && !generationLag(object);
  const isTolerated = polled.status !== 'Current' && isObserved && IS_READY.get(kind.kind)?.(object);
  return isTolerated ? current('it has as many ready Pods as Helm asks for') : polled;
}
