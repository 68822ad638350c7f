import { Environment, type ASTNode, type ParseResult } from '@marcbachmann/cel-js';
import { RE2JS } from 're2js';
import { isFields } from '../fields';

const LONGEST_EXPRESSION = 8192;
const LINEAR_MATCHES = 'matchesRe2';

class Sets {}

const matches = (value: string, pattern: string) => RE2JS.compile(pattern).matcher(value).find();
const containsAll = (all: unknown[], some: unknown[]) => some.every((item) => all.includes(item));

let environment: Environment | undefined;

/** The library's CEL, with the parts of Flux's string and set extensions that it lacks. */
function createEnvironment(): Environment {
  return new Environment({
    unlistedVariablesAreDyn: true,
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
  })
    .registerFunction(`string.${LINEAR_MATCHES}(string): bool`, matches)
    .registerFunction('matches(string, string): bool', matches)
    .registerFunction('string.replace(string, string): string', (value: string, from: string, to: string) =>
      value.split(from).join(to),
    )
    .registerFunction('string.charAt(int): string', (value: string, index: bigint) => [...value][Number(index)] ?? '')
    .registerType('Sets', Sets)
    .registerConstant('sets', 'Sets', new Sets())
    .registerFunction('Sets.contains(list, list): bool', (_: Sets, a: unknown[], b: unknown[]) => containsAll(a, b))
    .registerFunction(
      'Sets.equivalent(list, list): bool',
      (_: Sets, a: unknown[], b: unknown[]) => containsAll(a, b) && containsAll(b, a),
    )
    .registerFunction('Sets.intersects(list, list): bool', (_: Sets, a: unknown[], b: unknown[]) =>
      b.some((item) => a.includes(item)),
    );
}

const isNode = (value: unknown): value is ASTNode => isFields(value) && typeof value.op === 'string';
const childrenOf = (node: ASTNode): ASTNode[] =>
  node.op === 'value' ? [] : ([node.args] as unknown[]).flat(3).filter(isNode);
const everyNode = (node: ASTNode): ASTNode[] => [node, ...childrenOf(node).flatMap(everyNode)];

/** Where the receiver of each `.matches(...)` ends. */
const matchesCalls = (ast: ASTNode): number[] =>
  everyNode(ast).flatMap((node) => (node.op === 'rcall' && node.args[0] === 'matches' ? [node.args[1].range.end] : []));

/** The library's `matches` backtracks and cannot be replaced, so calls to it are renamed to one that runs on RE2. */
export function compile(expression: string): ParseResult {
  if (expression.length > LONGEST_EXPRESSION) throw new Error(`it is longer than ${LONGEST_EXPRESSION} characters`);
  environment ??= createEnvironment();
  const renamed = matchesCalls(environment.parse(expression).ast)
    .sort((a, b) => b - a)
    .reduce(
      (source, end) => source.slice(0, end) + source.slice(end).replace(/matches(?=\s*\()/, LINEAR_MATCHES),
      expression,
    );
  const program = environment.parse(renamed);
  if (matchesCalls(program.ast).length) throw new Error('a call of matches could not be made safe');
  return program;
}

function pathOf(node: ASTNode): string[] | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '.?' && node.op !== '[]' && node.op !== '[?]') return undefined;
  const [parent, key] = node.args;
  const step = typeof key === 'string' ? key : key.op === 'value' ? String(key.args) : undefined;
  const above = pathOf(parent);
  return above && step !== undefined ? [...above, step] : undefined;
}

/** The longest constant field paths in an expression, each once. Some begin with a macro's own variable. */
export function pathsRead(ast: ASTNode): string[][] {
  const collect = (node: ASTNode): string[][] => {
    const path = pathOf(node);
    return path ? [path] : childrenOf(node).flatMap(collect);
  };
  return [...new Map(collect(ast).map((path) => [path.join('\0'), path])).values()];
}
