import { at, integer, records, text, time } from './fields';
import type { KubeObject } from './object';

export interface Condition {
  readonly type: string;
  readonly status: string;
  readonly reason: string;
  readonly message: string;
  readonly generation: number | undefined;
  readonly since: number | undefined;
}

export const conditionsOf = (object: KubeObject): Condition[] =>
  records(at(object.status, 'conditions')).map((condition) => ({
    type: text(condition.type),
    status: text(condition.status),
    reason: text(condition.reason),
    message: text(condition.message),
    generation: integer(condition.observedGeneration),
    since: time(condition.lastTransitionTime),
  }));

export const conditionNamed = (conditions: readonly Condition[], type: string): Condition | undefined =>
  conditions.find((condition) => condition.type === type);

export const trueCondition = (conditions: readonly Condition[], type: string): Condition | undefined =>
  conditions.find((condition) => condition.type === type && condition.status === 'True');

export const falseCondition = (conditions: readonly Condition[], type: string): Condition | undefined =>
  conditions.find((condition) => condition.type === type && condition.status === 'False');
