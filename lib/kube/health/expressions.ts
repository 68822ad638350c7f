import { at, fields, type Fields, records, text } from '../fields';
import { type GroupKind, groupOf } from '../group-kind';
import { mayBeTrimmed, NOT_KEPT } from '../not-kept';
import type { KubeObject } from '../object';
import type { Evaluation, Evaluator } from './evaluator';
import { current, failed, type Health, inProgress, unknown } from './health';
import { generationLag } from './kstatus';

/** An expression, beside the values that it read and what came of it. */
export interface Reading {
  readonly field: string;
  readonly expression: string;
  readonly values: readonly { readonly path: string; readonly value: string }[];
  readonly evaluation: Evaluation;
}

const OBJECT_FIELDS = ['apiVersion', 'kind', 'metadata', 'spec', 'status', 'data'];
const LONGEST_VALUE = 240;

function valueAt(root: unknown, path: readonly string[]): unknown {
  let value = root;
  for (const step of path) {
    if (value === NOT_KEPT) break;
    value = Array.isArray(value) ? value[Number(step)] : fields(value)[step];
  }
  return value;
}

function show(value: unknown, path: readonly string[]): string {
  if (value === undefined) return 'absent';
  const shown =
    path.at(-1) === 'conditions' && Array.isArray(value)
      ? `[${records(value)
          .map((condition) => `${text(condition.type)}=${text(condition.status)}`)
          .join(', ')}]`
      : JSON.stringify(value);
  return shown.length > LONGEST_VALUE ? `${shown.slice(0, LONGEST_VALUE)}…` : shown;
}

export function readExpression(
  evaluator: Evaluator,
  field: string,
  expression: string,
  target: KubeObject,
  self?: KubeObject,
): Reading {
  const variables = self ? { self, dep: target } : target;
  const roots = self ? ['self', 'dep'] : OBJECT_FIELDS;
  const found = evaluator
    .paths(expression)
    .filter((path) => roots.includes(path[0] ?? ''))
    .map((path) => ({ path, value: valueAt(variables, path) }));
  const gap = found.find(({ path, value }) =>
    self ? mayBeTrimmed(path[0] === 'self' ? self : target, path.slice(1), value) : mayBeTrimmed(target, path, value),
  );
  return {
    field,
    expression,
    values: found.map(({ path, value }) => ({ path: path.join('.'), value: show(value, path) })),
    evaluation: gap
      ? { error: `Holdup does not keep ${gap.path.join('.')}`, certain: false }
      : evaluator.evaluate(expression, target, self),
  };
}

/** The entry of `healthCheckExprs` that judges a kind: matched by group and kind, or else by group alone. */
export function expressionsFor(spec: Fields, { group, kind }: GroupKind): Fields | undefined {
  if (!spec.healthCheckExprs) return undefined;
  const ofGroup = records(spec.healthCheckExprs).filter((entry) => groupOf(text(entry.apiVersion)) === group);
  return ofGroup.find((entry) => entry.kind === kind) ?? ofGroup.find((entry) => !entry.kind);
}

export interface ExpressionHealth {
  /** Undefined when Holdup cannot evaluate what the controller can. */
  readonly health: Health | undefined;
  readonly readings: readonly Reading[];
}

const OUTCOMES = [
  ['inProgress', inProgress],
  ['failed', failed],
  ['current', current],
] as const;

export const describeValues = ({ values }: Reading): string =>
  values.map(({ path, value }) => `${path} is ${value}`).join(', ');

/** Expressions replace kstatus entirely, its check for deletion included. */
export function healthByExpressions(evaluator: Evaluator, entry: Fields, object: KubeObject): ExpressionHealth {
  const readings: Reading[] = [];
  const lag = generationLag(object);
  if (lag) return { health: lag, readings };
  for (const [field, outcome] of OUTCOMES) {
    const expression = text(at(entry, field));
    if (!expression) continue;
    const reading = readExpression(evaluator, field, expression, object);
    const { evaluation } = reading;
    readings.push(reading);
    if ('error' in evaluation)
      return {
        health: evaluation.certain ? unknown(describeValues(reading) || evaluation.error) : undefined,
        readings,
      };
    if (evaluation.result)
      return { health: outcome(describeValues(reading) || `its ${field} expression is true`), readings };
  }
  const last = readings.at(-1);
  return { health: inProgress((last && describeValues(last)) || 'none of its health expressions is true'), readings };
}
