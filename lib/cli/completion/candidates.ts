import { homedir } from 'node:os';
import type { Command as Commander, Option } from 'commander';
import { within } from '../../common/within';
import { fluxKindOf } from '../../flux/kinds';
import { kubeconfigFiles, readKubeconfig } from '../../inputs/cluster/connect/kubeconfig-files';
import { findNodes } from '../../report/find-node';
import type { ReportNode } from '../../report/report';
import { readOne, wholeCluster, type ReadValues } from '../read';
import type { Terminal } from '../terminal';
import { typedRef } from '../typed-ref';
import { SCRIPTS } from './scripts';

const LONGEST_READ_MS = 8000;
/** A name comes from a cluster, and bash puts a candidate on the command line without quoting it. */
const SAFE_WORD = /^[\w@.,:/+=-]+$/;

interface Request {
  readonly program: Commander;
  /** The command's name, then the words before the cursor's. */
  readonly before: readonly string[];
  readonly word: string;
  readonly terminal: Terminal;
  valuesOf(parser: Commander): ReadValues;
}

async function nodesOf(values: ReadValues, terminal: Terminal): Promise<readonly ReportNode[]> {
  const reading = await within(LONGEST_READ_MS, readOne(values, { ...terminal, warn: () => {} }));
  return reading?.report.nodes ?? [];
}

/** `ks/apps`, or `hr/data/redis` where two namespaces have that name. */
function shortRefs(nodes: readonly ReportNode[]): string[] {
  const kindOf = (node: ReportNode) => fluxKindOf(node)?.shortNames[0] ?? node.kind.toLowerCase();
  const short = (node: ReportNode) => `${kindOf(node)}/${node.name}`;
  const uses = new Map<string, number>();
  for (const node of nodes) uses.set(short(node), (uses.get(short(node)) ?? 0) + 1);
  return nodes.map((node) =>
    uses.get(short(node)) === 1 ? short(node) : `${kindOf(node)}/${node.namespace}/${node.name}`,
  );
}

async function objectNames(values: ReadValues, terminal: Terminal, kindWords: readonly string[]): Promise<string[]> {
  const all = await nodesOf(values, terminal);
  const nodes = all.filter(({ namespace }) => values.namespace.length === 0 || values.namespace.includes(namespace));
  if (kindWords.length === 0) return shortRefs(nodes);
  const isOfKind = (node: ReportNode) => findNodes({ nodes: [node] }, typedRef([...kindWords, node.name])).length > 0;
  return nodes.filter(isOfKind).map(({ name }) => name);
}

async function valuesOfOption(option: Option, values: ReadValues, terminal: Terminal): Promise<readonly string[]> {
  if (option.long === '--context') return [...readKubeconfig(kubeconfigFiles(values.kubeconfig)).contexts.keys()];
  if (option.long !== '--namespace') return option.argChoices ?? [];
  return (await nodesOf(wholeCluster(values), terminal)).map(({ namespace }) => namespace);
}

async function allCandidates({ program, before, word, terminal, valuesOf }: Request): Promise<readonly string[]> {
  const [name, ...typed] = before.map((each) => each.replace(/^~(?=\/)/, homedir()));
  const parser = program.commands.find((command) => command.name() === name);
  if (!parser) return [];
  const optionNamed = (flag = '') =>
    parser.options.find(({ long, short, required }) => required && [long, short].includes(flag));
  const joined = /^--[\w-]+(?==)/.exec(word)?.[0];
  const awaiting = optionNamed(typed.at(-1));
  const { operands } = parser.parseOptions(awaiting ? typed.slice(0, -1) : typed);

  const option = awaiting ?? optionNamed(joined);
  if (option) {
    const values = await valuesOfOption(option, valuesOf(parser), terminal);
    return awaiting ? values : values.map((value) => `${joined}=${value}`);
  }
  if (word.startsWith('-')) return parser.options.flatMap(({ long }) => long ?? []);
  if (name === 'completion') return [...SCRIPTS.keys()];
  // `serve` is what a line without a command means.
  if (name === 'serve') return program.commands.map((command) => command.name());
  if (parser.registeredArguments.length === 0) return [];
  return objectNames(valuesOf(parser), terminal, name === 'why' ? operands : []);
}

/** A line that is wrong, or a cluster that is away, gives none: a shell has nowhere to show an error. */
export async function candidatesFor(request: Request): Promise<string[]> {
  const all = await allCandidates(request).catch(() => []);
  return [...new Set(all)].filter((each) => each.startsWith(request.word) && SAFE_WORD.test(each)).sort();
}
