import { isFields } from '@/lib/kube/fields';
import { COMPUTING, COPYING } from './functions';
import { type Operand, type Pipeline, TemplateError, type TemplateNode } from './parse';
import { isEmpty, show, sortedEntries, UNKNOWN, UNKNOWN_TEXT } from './values';

const MAX_WORK = 64 * 1024 * 1024;
/** What one step counts for, beside the text that it makes. */
const STEP = 32;

/** The operator fails on this too. */
export class MissingKey extends TemplateError {
  constructor(readonly key: string) {
    super(`an input has no ${key}`);
  }
}

/** What turns on a value that only the cluster has. */
export class UnknownCondition extends TemplateError {}

/** Shared by all the runs of one ResourceSet. */
export const workBudget = () => ({ left: MAX_WORK });

type Scope = { name: string; value: unknown }[];

/** Text that still holds a `${variable}` of the applier's, or an unknown part, cannot be computed with. */
const isOpen = (value: unknown) =>
  value === UNKNOWN || (typeof value === 'string' && (value.includes('${') || value.includes(UNKNOWN_TEXT)));

function isTrue(value: unknown): boolean {
  if (value === UNKNOWN || (typeof value === 'string' && /^\$\{[^}]*\}$/.test(value)))
    throw new UnknownCondition('a condition or a loop depends on a value that is not in the checkout');
  return !isEmpty(value);
}

function fieldOf(holder: unknown, key: string): unknown {
  if (holder === UNKNOWN) return holder;
  if (!isFields(holder)) throw new TemplateError(`it reads ${key} of something that is not a map`);
  if (!Object.hasOwn(holder, key)) throw new MissingKey(key);
  return holder[key];
}

function entriesOf(value: unknown): [unknown, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  if (isFields(value)) return sortedEntries(value);
  throw new TemplateError('it ranges over something that is neither a list nor a map');
}

/** Runs a template as Flux Operator does, where the function `inputs` gives one set of inputs. */
export function executeTemplate(template: readonly TemplateNode[], inputs: unknown, budget = workBudget()): string {
  let output = '';

  function spend<T>(value: T): T {
    budget.left -= STEP + (typeof value === 'string' || Array.isArray(value) ? value.length : 0);
    if (budget.left < 0) throw new TemplateError('it takes more work than the limit allows');
    return value;
  }

  function variable(name: string, scope: Scope) {
    const found = scope.findLast((each) => each.name === name);
    if (!found) throw new TemplateError(`${name} is not defined`);
    return found;
  }

  function call(name: string, args: readonly (() => unknown)[]): unknown {
    if (name === 'inputs') return inputs;
    if (name === 'and' || name === 'or') {
      // These stop at the first argument that settles the answer.
      let value;
      for (const arg of args) if ((value = arg()) === UNKNOWN || isTrue(value) === (name === 'or')) break;
      return value;
    }
    const table = [COPYING, COMPUTING].find((each) => Object.hasOwn(each, name));
    if (!table) throw new TemplateError(`it calls ${name}, which Holdup does not know`);
    const values = args.map((arg) => arg());
    if (values.some(table === COPYING ? (value) => value === UNKNOWN : isOpen)) return UNKNOWN;
    try {
      return spend(table[name]?.(...values));
    } catch (error) {
      throw error instanceof RangeError ? new TemplateError('it makes a value that is too large') : error;
    }
  }

  function valueOf(operand: Operand, scope: Scope, args: readonly (() => unknown)[] = []): unknown {
    if (args.length && (operand.is !== 'function' || operand.fields.length))
      throw new TemplateError('it gives arguments to something that is not a function');
    if (operand.is === 'literal') return operand.value;
    if (operand.is === 'group') return operand.fields.reduce(fieldOf, evaluate(operand.pipeline, scope));
    const holder = operand.is === 'function' ? call(operand.name, args) : variable(operand.name, scope).value;
    return operand.fields.reduce(fieldOf, holder);
  }

  function evaluate({ commands }: Pipeline, scope: Scope): unknown {
    return commands.reduce<unknown>((piped, [first, ...rest], place) => {
      const args = rest.map((operand) => () => valueOf(operand, scope));
      return first && valueOf(first, scope, place ? [...args, () => piped] : args);
    }, undefined);
  }

  function bind({ variables, assigns }: Pipeline, scope: Scope, ...values: unknown[]): void {
    values.slice(values.length - variables.length).forEach((value, place) => {
      const name = variables[place] ?? '';
      if (assigns) variable(name, scope).value = value;
      else scope.push({ name, value });
    });
  }

  function run(nodes: readonly TemplateNode[], outer: Scope): 'break' | 'continue' | undefined {
    const scope = spend([...outer]);
    for (const node of nodes) {
      if (typeof node === 'string') {
        output += spend(node);
        continue;
      }
      if (!('pipeline' in node)) return node.is;
      const value = evaluate(node.pipeline, scope);
      if (node.is === 'action') {
        bind(node.pipeline, scope, value);
        if (!node.pipeline.variables.length) output += spend(value == null ? '<no value>' : show(value));
        continue;
      }
      const within = (dot: unknown, ...values: unknown[]) => {
        const inner = node.is === 'if' ? [...scope] : [...scope, { name: '.', value: dot }];
        bind(node.pipeline, inner, ...values);
        return run(node.body, inner);
      };
      if (node.is === 'range' && isTrue(value)) {
        entriesOf(value).some(([key, item]) => within(item, key, item) === 'break');
        continue;
      }
      const jump = isTrue(value) ? within(value, value) : run(node.otherwise, scope);
      if (jump) return jump;
    }
    return undefined;
  }

  run(
    template,
    ['.', '$'].map((name) => ({ name, value: null })),
  );
  return output;
}
