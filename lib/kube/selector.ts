import { fields, records, text, textFields, texts } from './fields';

export interface Requirement {
  readonly key: string;
  readonly operator: 'in' | 'notin' | 'exists' | 'absent';
  readonly values: readonly string[];
}

export type Selector = readonly Requirement[];

const LONGEST_SELECTOR = 2048;
const KEY = String.raw`([A-Za-z0-9][\w./-]*)`;
const EQUALITY = new RegExp(String.raw`^${KEY}\s*(==|=|!=)\s*([\w.-]*)$`);
const SET = new RegExp(String.raw`^${KEY}\s+(in|notin)\s*\(([\w.,\s-]*)\)$`);
const EXISTENCE = new RegExp(String.raw`^(!?)\s*${KEY}$`);

function parseRequirement(term: string): Requirement {
  const [, key, sign, value = ''] = EQUALITY.exec(term) ?? [];
  if (key) return { key, operator: sign === '!=' ? 'notin' : 'in', values: [value] };
  const [, setKey, operator, values = ''] = SET.exec(term) ?? [];
  if (setKey)
    return {
      key: setKey,
      operator: operator === 'in' ? 'in' : 'notin',
      values: values.split(',').map((item) => item.trim()),
    };
  const [, not, bareKey] = EXISTENCE.exec(term) ?? [];
  if (bareKey) return { key: bareKey, operator: not ? 'absent' : 'exists', values: [] };
  throw new Error(`"${term}" is not a label requirement: write key=value, key!=value, key in (a,b), key or !key`);
}

/** Reads a label selector as kubectl takes it, and throws an Error that names the bad term. */
export function parseSelector(selector: string): Selector {
  if (selector.length > LONGEST_SELECTOR)
    throw new Error(`a label selector may have at most ${LONGEST_SELECTOR} characters`);
  if (!selector.trim()) return [];
  return selector.split(/,(?![^()]*\))/).map((term) => parseRequirement(term.trim()));
}

export function matchesSelector(selector: Selector, labels: Readonly<Record<string, unknown>> = {}): boolean {
  return selector.every(({ key, operator, values }) => {
    const present = Object.hasOwn(labels, key);
    if (operator === 'exists' || operator === 'absent') return present === (operator === 'exists');
    return (present && values.includes(text(labels[key]))) === (operator === 'in');
  });
}

export const selectorOfLabels = (labels: unknown): Selector =>
  Object.entries(textFields(labels)).map(([key, value]) => ({ key, operator: 'in', values: [value] }));

const OPERATORS = new Map<unknown, Requirement['operator']>([
  ['In', 'in'],
  ['NotIn', 'notin'],
  ['Exists', 'exists'],
  ['DoesNotExist', 'absent'],
]);

/** From the `matchLabels` and `matchExpressions` of a spec. */
export function selectorOfSpec(spec: unknown): Selector {
  const { matchLabels, matchExpressions } = fields(spec);
  const expressions = records(matchExpressions).map(({ key, operator, values }) => ({
    key: text(key),
    operator: OPERATORS.get(operator) ?? 'in',
    values: texts(values),
  }));
  return [...selectorOfLabels(matchLabels), ...expressions];
}

export function formatSelector(selector: Selector): string {
  const terms = selector.map(({ key, operator, values }) => {
    if (operator === 'exists' || operator === 'absent') return operator === 'exists' ? key : `!${key}`;
    return operator === 'in' && values.length === 1
      ? `${key}=${values[0]}`
      : `${key} ${operator} (${values.join(',')})`;
  });
  return terms.sort().join(',');
}
