import vm from 'node:vm';
import { EvaluationError, type ParseResult } from '@marcbachmann/cel-js';
import { LRUCache } from 'lru-cache';
import { isFields } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import type { Evaluation, Evaluator } from '@/lib/kube/health/evaluator';
import { compile, pathsRead } from '@/lib/kube/health/cel';

const TIME_LIMIT_MS = 200;
// One overrun may be a busy machine. After that the expression is not run again, or it would cost the limit per object.
const OVERRUNS_ALLOWED = 2;
const CERTAIN_ERRORS = new Set(['no_such_key', 'unknown_variable', 'index_out_of_bounds']);

interface Program {
  readonly run?: ParseResult;
  readonly error?: string;
  readonly paths: readonly (readonly string[])[];
  readonly results: WeakMap<KubeObject, WeakMap<KubeObject, Evaluation>>;
  overruns: number;
}

const programs = new LRUCache<string, Program>({ max: 2000 });
let sandbox: { readonly context: vm.Context; readonly script: vm.Script } | undefined;

const summaryOf = (error: unknown) => (isFields(error) ? String(error.summary ?? error.message) : String(error));

function programOf(expression: string): Program {
  let program = programs.get(expression);
  if (program) return program;
  try {
    const run = compile(expression);
    program = { run, paths: pathsRead(run.ast), results: new WeakMap(), overruns: 0 };
  } catch (error) {
    program = { error: summaryOf(error), paths: [], results: new WeakMap(), overruns: 0 };
  }
  programs.set(expression, program);
  return program;
}

// CEL tells integers from doubles, and JSON does not.
function withIntegers(value: unknown): unknown {
  if (Number.isInteger(value)) return BigInt(value as number);
  if (Array.isArray(value)) return value.map(withIntegers);
  return isFields(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withIntegers(item)]))
    : value;
}

// The context is only there for its timeout, which can stop a running comprehension.
function withinTimeLimit(work: () => unknown): unknown {
  sandbox ??= { context: vm.createContext({}), script: new vm.Script('work()') };
  sandbox.context.work = work;
  return sandbox.script.runInContext(sandbox.context, { timeout: TIME_LIMIT_MS });
}

function run(program: Program, variables: object): Evaluation {
  const tooSlow = { error: `it ran for more than ${TIME_LIMIT_MS} ms`, certain: false };
  if (program.overruns >= OVERRUNS_ALLOWED) return tooSlow;
  try {
    const converted = withIntegers(variables) as Record<string, unknown>;
    const result = withinTimeLimit(() => program.run?.(converted));
    return typeof result === 'boolean' ? { result } : { error: 'its result is not a boolean', certain: true };
  } catch (error) {
    if (isFields(error) && error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return ++program.overruns < OVERRUNS_ALLOWED ? run(program, variables) : tooSlow;
    }
    return { error: summaryOf(error), certain: error instanceof EvaluationError && CERTAIN_ERRORS.has(error.code) };
  }
}

export const celEvaluator: Evaluator = {
  paths: (expression) => programOf(expression).paths,
  evaluate(expression, target, self) {
    const program = programOf(expression);
    if (program.error) return { error: program.error, certain: false };
    const bySelf = program.results.get(target) ?? new WeakMap<KubeObject, Evaluation>();
    program.results.set(target, bySelf);
    const evaluation = bySelf.get(self ?? target) ?? run(program, self ? { self, dep: target } : target);
    bySelf.set(self ?? target, evaluation);
    return evaluation;
  },
};
