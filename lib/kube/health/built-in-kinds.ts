import { conditionNamed, conditionsOf, trueCondition, type Condition } from '../conditions';
import { SECOND } from '../../base/duration';
import { at, records, text, time } from '../fields';
import type { KubeObject } from '../object';
import { current, failed, inProgress, unknown, type Health } from './health';
import { daemonSetHealth, deploymentHealth, replicaSetHealth, statefulSetHealth } from './workloads';

type Rule = (object: KubeObject, conditions: readonly Condition[], now: number) => Health;

const SCHEDULING_GRACE = 15 * SECOND;

const podHealth: Rule = ({ metadata, status }, conditions, now) => {
  const phase = text(at(status, 'phase'));
  if (phase === 'Succeeded' || phase === 'Failed') return current(`it has finished (${phase})`);
  if (phase === 'Running') {
    if (trueCondition(conditions, 'Ready')) return current('it is ready');
    const crashing = records(at(status, 'containerStatuses')).some(
      (entry) => at(entry, 'state', 'waiting', 'reason') === 'CrashLoopBackOff',
    );
    return crashing ? failed('a container is in CrashLoopBackOff') : inProgress('it is running but not ready');
  }
  if (phase && phase !== 'Pending') return unknown(`its phase is ${phase}`);
  const scheduled = conditionNamed(conditions, 'PodScheduled');
  const unschedulable = phase && scheduled?.status === 'False' && scheduled.reason === 'Unschedulable';
  const overdue = now - (time(metadata.creationTimestamp) ?? 0) > SCHEDULING_GRACE;
  return unschedulable && overdue ? failed('it cannot be scheduled') : inProgress('it is pending');
};

function jobOutcome(conditions: readonly Condition[]): Health | undefined {
  if (trueCondition(conditions, 'Complete')) return current('it has completed');
  const failure = trueCondition(conditions, 'Failed');
  return failure && failed([failure.reason, failure.message].filter(Boolean).join(': ') || 'it has failed');
}

const jobHealth: Rule = ({ status }, conditions) =>
  jobOutcome(conditions) ?? (at(status, 'startTime') ? current('it is running') : inProgress('it has not started'));

export function fluxJobHealth(job: KubeObject): Health {
  if (at(job.spec, 'suspend') === true) return current('it is suspended');
  return jobOutcome(conditionsOf(job)) ?? inProgress('it has not finished');
}

const definitionHealth: Rule = ({ spec }, conditions) => {
  if (!spec) return current('it exists');
  for (const { type, status, reason, message } of conditions) {
    if (type === 'NamesAccepted' && status === 'False') return failed(message || 'its names are not accepted');
    if (type !== 'Established') continue;
    if (status === 'True') return current('it is established');
    if (status === 'False' && reason !== 'Installing') return failed(message || 'it is not established');
  }
  return inProgress('it is being installed');
};

const exists: Rule = () => current('it exists');

/** By `kindKey`. */
export const BUILT_IN_RULES: ReadonlyMap<string, Rule> = new Map<string, Rule>([
  ['Deployment.apps', deploymentHealth],
  ['StatefulSet.apps', statefulSetHealth],
  ['DaemonSet.apps', daemonSetHealth],
  ['ReplicaSet.apps', replicaSetHealth],
  ['Pod', podHealth],
  ['Job.batch', jobHealth],
  [
    'PersistentVolumeClaim',
    ({ status }) =>
      at(status, 'phase') === 'Bound' ? current('it is bound') : inProgress('it is not bound to a volume'),
  ],
  [
    'Service',
    ({ spec }) =>
      at(spec, 'type') === 'LoadBalancer' && !at(spec, 'clusterIP')
        ? inProgress('it has no cluster IP')
        : current('it exists'),
  ],
  ['CustomResourceDefinition.apiextensions.k8s.io', definitionHealth],
  ['ConfigMap', exists],
  ['Secret', exists],
  ['CronJob.batch', exists],
  ['PodDisruptionBudget.policy', exists],
]);
