import { globMatcher } from '../../../base/glob';

/** A variable's value; `unset` where it is known not to be defined, and `unknown` where that cannot be told. */
export type Lookup = (name: string) => { value: string } | 'unset' | 'unknown';

const EXPRESSION = /^(#?)([_a-z]\w*)(:[-=+?]|[-=:]|\^\^?|,,?|##?|%%?|\/[/#%]?|$)(.*)$/is;
const DEFAULTS = /^(:[-=+?]|[-=])$/;
const DEEPEST = 20;

/** Fills in `${...}` as kustomize-controller does. What has no value stays as written, and is told to `onLeft`. */
export function envsubst(text: string, lookup: Lookup, onLeft?: (name: string) => void, depth = 0): string {
  let result = '';
  let from = 0;
  const opening = /\$[${]/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    const end = found[0] === '$$' ? opening.lastIndex : closingBrace(text, opening.lastIndex);
    if (end === undefined || depth > DEEPEST) break;
    const filled = found[0] === '$$' ? '$' : evaluate(text.slice(found.index + 2, end - 1), lookup, onLeft, depth);
    result += text.slice(from, found.index) + (filled ?? text.slice(found.index, end));
    from = opening.lastIndex = end;
  }
  return result + text.slice(from);
}

function closingBrace(text: string, start: number): number | undefined {
  for (let at = start, open = 1; at < text.length; at++) {
    if (text.startsWith('${', at)) open++;
    else if (text[at] === '}' && --open === 0) return at + 1;
  }
  return undefined;
}

function evaluate(
  expression: string,
  lookup: Lookup,
  onLeft: ((name: string) => void) | undefined,
  depth: number,
): string | undefined {
  const [, length, name, operator = '', rest = ''] = EXPRESSION.exec(expression) ?? [];
  if (!name) return undefined;
  const variable = lookup(name);
  const argument = () => envsubst(rest, lookup, onLeft, depth + 1);
  if (variable !== 'unknown' && DEFAULTS.test(operator)) return (variable !== 'unset' && variable.value) || argument();
  if (typeof variable === 'string') return void onLeft?.(name);
  return length ? String(variable.value.length) : transform(variable.value, operator, argument());
}

function transform(value: string, operator: string, argument: string): string {
  if (operator === '^^') return value.toUpperCase();
  if (operator === ',,') return value.toLowerCase();
  if (operator === '^') return value.charAt(0).toUpperCase() + value.slice(1);
  if (operator === ',') return value.charAt(0).toLowerCase() + value.slice(1);
  if (operator === ':') {
    const [start, length] = argument.split(':').map(Number);
    return value.slice(start).slice(0, length);
  }
  if (operator.startsWith('/')) return replace(value, operator, argument);
  return operator ? strip(value, operator, argument) : value;
}

function replace(value: string, operator: string, argument: string): string {
  const [old = '', ...rest] = argument.split(/(?<!\\)\//).map((part) => part.replaceAll('\\/', '/'));
  const fresh = rest.join('/');
  if (operator === '/#') return value.startsWith(old) ? fresh + value.slice(old.length) : value;
  if (operator === '/%') return value.endsWith(old) ? value.slice(0, value.length - old.length) + fresh : value;
  return operator === '//' ? value.split(old).join(fresh) : value.replace(old, () => fresh);
}

/** `#` takes a prefix off and `%` a suffix: the shortest that matches or, when doubled, the longest. */
function strip(value: string, operator: string, pattern: string): string {
  const matches = globMatcher(pattern);
  for (let step = 0; step <= value.length; step++) {
    const size = operator.length === 2 ? value.length - step : step;
    if (operator.startsWith('#') && matches(value.slice(0, size))) return value.slice(size);
    if (operator.startsWith('%') && matches(value.slice(value.length - size)))
      return value.slice(0, value.length - size);
  }
  return value;
}
