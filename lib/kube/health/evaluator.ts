import type { KubeObject } from '../object';

export type Evaluation =
  | { readonly result: boolean }
  | {
      readonly error: string;
      /** The controller would fail on it too. Otherwise the limit is Holdup's own. */
      readonly certain: boolean;
    };

/** CEL, passed in because its time limit needs the host. */
export interface Evaluator {
  /** With `self`, the variables are `self` and `dep`; without, the target's top-level fields. */
  evaluate(expression: string, target: KubeObject, self?: KubeObject): Evaluation;
  /** The field paths that an expression reads, each beginning with its variable. */
  paths(expression: string): readonly (readonly string[])[];
}
