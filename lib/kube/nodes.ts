import { type Condition, conditionNamed, conditionsOf, falseCondition, trueCondition } from './conditions';
import { at, text } from './fields';
import { core } from './group-kind';
import type { KubeObject } from './object';

export const NODE = core('Node');

/** Empty until it has been scheduled. */
export const nodeNameOf = (pod: KubeObject): string => text(at(pod.spec, 'nodeName'));

/** Its Ready condition, unless that is True. `Unknown` means that its kubelet has stopped reporting. */
export function outageOf(node: KubeObject): Condition | undefined {
  const ready = conditionNamed(conditionsOf(node), 'Ready');
  return ready?.status === 'True' ? undefined : ready;
}

/** The control plane marks the Pods of a silent Node as not ready, and leaves the rest of their status as it was. */
export function wasMarkedNotReady(pod: KubeObject): boolean {
  const conditions = conditionsOf(pod);
  const unready = falseCondition(conditions, 'Ready');
  return !!unready && unready.reason !== 'ReadinessGatesNotReady' && !!trueCondition(conditions, 'ContainersReady');
}
