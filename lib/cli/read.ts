import { skewWarning } from '@/lib/api/connection';
import { UserError } from '@/lib/common/user-error';
import { labelTest } from '../report/scope/fence';
import { makeScope, scope } from '../report/scope/scope';
import type { Input } from '../inputs/input';
import { createAnalyser, type Analyser } from '@/lib/engine/analyser';
import { openInputs } from '@/lib/inputs/open-inputs';
import { settle } from '@/lib/engine/settle';
import type { Reading, ReadOptions } from './command';
import { readServer } from './remote/read-server';
import type { RemoteValues } from './remote/settings';
import type { Terminal } from './terminal';

export type ReadValues = RemoteValues & {
  readonly selector?: string;
  readonly json?: boolean;
  /** The name of the one input to keep, of those that the flags open. */
  readonly only?: string;
};

export const wholeCluster = (values: ReadValues): ReadValues => ({ ...values, namespace: [], allNamespaces: true });

/** Undefined without `--server`. */
function remoteReading(values: RemoteValues): Promise<Reading> | undefined {
  if (values.at && !values.server)
    throw new UserError('--at needs --server.', 'History is kept by a running `holdup serve`.');
  return values.server ? readServer(values.server, values) : undefined;
}

export async function readEach(values: ReadValues, terminal: Terminal) {
  const remote = await remoteReading(values);
  if (remote) return [{ name: remote.name, reading: Promise.resolve(narrowed(remote, values)) }];
  const [inputs, analyse] = await Promise.all([openOrRefuse(values, terminal), createAnalyser(values)]);
  return inputs.map((input) => ({
    name: input.name,
    reading: readInput(input, analyse)
      .then((reading) => narrowed(reading, values))
      .then(warnOfLimits(input, terminal)),
  }));
}

export async function readOne(values: ReadValues, terminal: Terminal, options?: ReadOptions): Promise<Reading> {
  const remote = remoteReading(values);
  if (remote) return options?.beyondNamespaces ? remote : narrowed(await remote, values);
  const analyse = await createAnalyser(values);
  const input = onlyInput(await openOrRefuse(values, terminal));
  if (!options?.beyondNamespaces) return narrowed(await readInput(input, analyse), values);
  if (values.namespace.length === 0 || input.origin !== 'cluster') return readInput(input, analyse);

  const wide = onlyInput(await openOrRefuse(wholeCluster(values), terminal));
  const reading = await readInput(wide, analyse).catch(() => undefined);
  return reading?.report.blindSpots.length === 0 ? reading : readInput(input, analyse);
}

const warnOfLimits = (input: Input, terminal: Terminal) => (reading: Reading) => {
  const skew = skewWarning(input.connection());
  if (skew) terminal.warn(`${input.name}: ${skew.message} ${skew.hint}`);
  const caveat = input.caveat?.();
  if (caveat) terminal.warn(`${input.name}: ${caveat}`);
  return reading;
};

export async function openOrRefuse(values: ReadValues, terminal: Terminal, watch = false): Promise<Input[]> {
  const onConfined = (cluster: string, namespace: string) =>
    terminal.warn(
      `${cluster}: showing namespace ${namespace} only, since you are not allowed to list Flux objects cluster-wide.`,
    );
  const inputs = await openInputs(values, {
    watch,
    onPluginOutput: (text) => terminal.warn(text.trimEnd()),
    onSpokeProblem: terminal.warn,
    onConfined: values.allNamespaces ? undefined : onConfined,
  });
  if (!inputs)
    throw new UserError(
      'There is no kubeconfig.',
      'Name one with --kubeconfig, read a dump with --from or a checkout with --repo, or try --demo.',
    );
  for (const note of new Set(inputs.flatMap((input) => input.notes ?? []))) terminal.warn(note);
  const kept = inputs.filter(({ name }) => name === (values.only ?? name));
  if (values.only && kept.length === 0)
    throw new UserError(
      `There is no cluster "${values.only}".`,
      `There are: ${inputs.map(({ name }) => name).join(', ')}`,
    );
  return kept;
}

export function onlyInput(inputs: readonly Input[]): Input {
  const [first] = inputs;
  if (first && inputs.length === 1) return first;
  const flag = first?.origin === 'repository' ? '--path' : '--context';
  throw new UserError(
    `This command reads one cluster, and there are ${inputs.length}.`,
    `Pick one with ${flag}: ${inputs.map((input) => input.name).join(', ')}`,
  );
}

async function readInput(input: Input, analyse: Analyser): Promise<Reading> {
  let previous: ReturnType<Analyser> | undefined;
  for (const observation of input.past?.() ?? []) previous = analyse(observation, { previous });
  input.start(() => {});
  try {
    const settled = await settle(input, (observation, carryover) => analyse(observation, { previous, carryover }));
    const { state, problem } = input.connection();
    if (!settled || state === 'stale' || state === 'failed')
      throw new UserError(problem?.message ?? `${input.name} could not be read.`, problem?.hint);
    return { name: input.name, report: settled.analysis.report, observation: settled.observation };
  } finally {
    await input.stop();
  }
}

/** Keeps the objects that `-n` and `-l` pick, and whatever they wait for. */
export function narrowed(reading: Reading, { namespace, selector, server }: ReadValues): Reading {
  const { report, observation } = reading;
  // A cluster was read in those namespaces alone.
  const namespaces = observation.coverage.origin === 'cluster' && !server ? [] : namespace;
  if (namespaces.length === 0 && !selector) return reading;
  const hasLabels = selector ? labelTest(selector) : () => true;
  const nodes = report.nodes
    .filter((node) => (namespaces.length === 0 || namespaces.includes(node.namespace)) && hasLabels(node))
    .map((node) => node.id);
  return { ...reading, report: scope(report, makeScope({ rights: 'all', slices: [{ nodes }] })) };
}
