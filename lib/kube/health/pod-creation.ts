import { conditionsOf, trueCondition } from '../conditions';
import type { ClusterEvent } from '../events';
import { time } from '../fields';
import type { KubeObject } from '../object';

/** Why a workload's controller cannot create its Pods. */
export interface PodRefusal {
  readonly message: string;
  readonly from: 'condition' | 'event';
  /** Policy refuses the Pod as it is written, and will every time. A quota or an absent ServiceAccount may pass. */
  readonly isPermanent: boolean;
}

const BY_POLICY =
  /violates PodSecurity|denied the request|denied request|security context constraint|PodSecurityPolicy|(minimum|maximum) \S+ usage per|must specify (limits|requests|cpu|memory)|insufficient quota to match these scopes| is invalid: /;

/** A Deployment says so in a condition. Of other workloads only an Event tells, and a newer Pod outdates it. */
export function podRefusalOf(
  workload: KubeObject,
  events: readonly ClusterEvent[],
  pods: readonly KubeObject[],
): PodRefusal | undefined {
  const event = events.find(({ reason }) => reason === 'FailedCreate' || reason === 'SuccessfulCreate');
  const isOutdated = pods.some(({ metadata }) => (time(metadata.creationTimestamp) ?? 0) >= (event?.at ?? 0));
  const condition = trueCondition(conditionsOf(workload), 'ReplicaFailure');
  const message = condition?.message ?? (event?.reason === 'FailedCreate' && !isOutdated ? event.message : undefined);
  if (message === undefined) return undefined;
  // The Pod's name differs with every try.
  return {
    message: message.replace(/^.*?pods? "[^"]*" is forbidden: /, ''),
    from: condition ? 'condition' : 'event',
    isPermanent: BY_POLICY.test(message),
  };
}
