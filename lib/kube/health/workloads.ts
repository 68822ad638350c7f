import { conditionNamed, trueCondition, type Condition } from '../conditions';
import { at, fields, integer } from '../fields';
import type { KubeObject } from '../object';
import { current, failed, inProgress, type Health } from './health';

const NO_DEADLINE = 2 ** 31 - 1;

function countersOf(object: KubeObject) {
  const status = fields(object.status);
  const count = (name: string) => integer(status[name]) ?? 0;
  const wanted = integer(at(object.spec, 'replicas')) ?? 1;
  const short = (name: string, word: string, of = wanted) =>
    of > count(name) ? inProgress(`${count(name)} of ${of} replicas are ${word}`) : undefined;
  const surplus = count('replicas') > wanted ? inProgress('old replicas have yet to be replaced') : undefined;
  return { status, count, wanted, short, surplus };
}

const allReady = (wanted: number) => current(`${wanted} of ${wanted} replicas are ready`);

export function deploymentHealth(object: KubeObject, conditions: readonly Condition[]): Health {
  const progressing = conditionNamed(conditions, 'Progressing');
  if (progressing?.reason === 'ProgressDeadlineExceeded') return failed('its rollout has passed its progress deadline');
  const { count, wanted, short, surplus } = countersOf(object);
  const behind =
    short('replicas', 'created') ??
    short('updatedReplicas', 'updated') ??
    surplus ??
    short('availableReplicas', 'available', count('updatedReplicas')) ??
    short('readyReplicas', 'ready');
  if (behind) return behind;
  const hasDeadline = (integer(at(object.spec, 'progressDeadlineSeconds')) ?? NO_DEADLINE) !== NO_DEADLINE;
  const rolledOut = progressing?.status === 'True' && progressing.reason === 'NewReplicaSetAvailable';
  if (hasDeadline && !rolledOut) return inProgress('its new ReplicaSet is not available yet');
  return trueCondition(conditions, 'Available') ? allReady(wanted) : inProgress('it is not available yet');
}

export function statefulSetHealth(object: KubeObject): Health {
  if (at(object.spec, 'updateStrategy', 'type') === 'OnDelete')
    return current('its update strategy is OnDelete, which is not checked');
  const { status, wanted, short, surplus } = countersOf(object);
  const behind = short('replicas', 'created') ?? short('readyReplicas', 'ready') ?? surplus;
  if (behind) return behind;
  const partition = integer(at(object.spec, 'updateStrategy', 'rollingUpdate', 'partition'));
  if (partition !== undefined) return short('updatedReplicas', 'updated', wanted - partition) ?? allReady(wanted);
  const onOneRevision = status.currentRevision === status.updateRevision;
  return (
    short('currentReplicas', 'current') ?? (onOneRevision ? allReady(wanted) : inProgress('its update is not complete'))
  );
}

export function daemonSetHealth(object: KubeObject): Health {
  const { status, short } = countersOf(object);
  const desired = integer(status.desiredNumberScheduled);
  if (object.metadata.generation === undefined || status.observedGeneration === undefined || desired === undefined) {
    return inProgress('its controller has not seen it yet');
  }
  return (
    short('currentNumberScheduled', 'scheduled', desired) ??
    short('updatedNumberScheduled', 'updated', desired) ??
    short('numberAvailable', 'available', desired) ??
    short('numberReady', 'ready', desired) ??
    allReady(desired)
  );
}

export function replicaSetHealth(object: KubeObject, conditions: readonly Condition[]): Health {
  const failure = trueCondition(conditions, 'ReplicaFailure');
  if (failure) return inProgress(failure.message || 'it cannot create its Pods');
  const { wanted, short, surplus } = countersOf(object);
  return (
    short('fullyLabeledReplicas', 'labelled') ??
    short('availableReplicas', 'available') ??
    short('readyReplicas', 'ready') ??
    surplus ??
    allReady(wanted)
  );
}

/** Whether any of its Pods can take a request. */
export const isServing = ({ status }: KubeObject): boolean =>
  (integer(at(status, 'readyReplicas') ?? at(status, 'numberReady')) ?? 0) > 0;
