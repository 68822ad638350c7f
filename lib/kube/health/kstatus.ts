// The rules of kstatus (sigs.k8s.io/cli-utils), as Flux's health checks apply them. The first match wins.
//
// Limits: Flux's poller also fails a StatefulSet or ReplicaSet for a failed Pod; the graph reads Pods itself.
import { conditionNamed, conditionsOf, type Condition } from '../conditions';
import { at, integer } from '../fields';
import { groupOf, kindKey } from '../group-kind';
import type { KubeObject } from '../object';
import { BUILT_IN_RULES, fluxJobHealth } from './built-in-kinds';
import { current, failed, inProgress, unknown, type Health } from './health';

const describe = ({ type, status, reason, message }: Condition) => message || reason || `${type}=${status}`;

export function generationLag(object: KubeObject): Health | undefined {
  const generation = integer(object.metadata.generation);
  const observed = integer(at(object.status, 'observedGeneration'));
  if (generation === undefined || observed === undefined || generation === observed) return undefined;
  return inProgress(`its controller has not caught up with generation ${generation}`);
}

/** Plain kstatus, which a ResourceSet's `dependsOn` uses. `now` matters only to a Pod that cannot be scheduled. */
export function kstatus(object: KubeObject, now: number): Health {
  if (object.metadata.deletionTimestamp) return { status: 'Terminating', message: 'it is being deleted' };
  const observed = at(object.status, 'observedGeneration');
  if (observed != null && integer(observed) === undefined && object.metadata.generation !== undefined) {
    return unknown('its status.observedGeneration is not a number');
  }
  const lag = generationLag(object);
  if (lag) return lag;
  const conditions = conditionsOf(object);
  const flagged = conditions.find(
    ({ type, status }) => status === 'True' && (type === 'Reconciling' || type === 'Stalled'),
  );
  if (flagged) return flagged.type === 'Stalled' ? failed(describe(flagged)) : inProgress(describe(flagged));
  const rule = BUILT_IN_RULES.get(kindKey({ group: groupOf(object.apiVersion), kind: object.kind }));
  if (rule) return rule(object, conditions, now);
  const ready = conditionNamed(conditions, 'Ready');
  if (ready?.status === 'True') return current(describe(ready));
  if (ready?.status === 'False' || ready?.status === 'Unknown') return inProgress(describe(ready));
  return { status: 'Current', message: 'it has no Ready condition, so it passes', vacuous: true };
}

/** kstatus as a health check has it: a Job must finish. */
export const polledStatus = (object: KubeObject, now: number): Health =>
  object.kind === 'Job' && groupOf(object.apiVersion) === 'batch' ? fluxJobHealth(object) : kstatus(object, now);
