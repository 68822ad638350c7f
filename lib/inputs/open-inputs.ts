import path from 'node:path';
import { UserError } from '@/lib/common/user-error';
import type { ClusterOptions } from './cluster/cluster-input';
import type { Timing } from './cluster/timing';
import type { Input } from '@/lib/inputs/input';
import { PACKAGE_ROOT } from '../common/package-root';
import type { SourceValues } from './source-settings';

export interface OpenOptions {
  /** Whether a cluster is followed, or read once. */
  readonly watch: boolean;
  readonly timing?: Partial<Timing>;
  readonly demoSpeed?: number;
  onPluginOutput(text: string): void;
  onSpokeProblem?(text: string): void;
  readonly onConfined?: ClusterOptions['onConfined'];
}

/** The inputs that the settings name, or undefined when they name none and there is no kubeconfig either. */
export async function openInputs(values: SourceValues, options: OpenOptions): Promise<Input[] | undefined> {
  refuseConflictingFlags(values);
  if (values.demo) return [await openDemo(values.demoAt, options.demoSpeed ?? 0)];
  const besideRepository = values.from.length > 0 || clusterFlag(values);
  if (values.repo && !besideRepository) {
    if (options.watch) return (await import('@/lib/inputs/repository/watch-repository')).watchRepository(values);
    return (await import('@/lib/inputs/repository/open-repository')).openRepository(values);
  }
  const inputs = await openState(values, options);
  if (!values.repo || !inputs) return inputs;
  const { withRepository } = await import('@/lib/inputs/repository/with-repository');
  return Promise.all(inputs.map((input) => withRepository(input, values, options.watch)));
}

async function openState(values: SourceValues, options: OpenOptions): Promise<Input[] | undefined> {
  const { from, kubeconfig, context: contexts, allContexts, namespace: namespaces, clusterName } = values;
  if (from.length > 0) {
    const { openDump } = await import('@/lib/inputs/dump/open-dump');
    const dump = await openDump(from, { namespace: namespaces[0] });
    return [{ ...dump, name: clusterName ?? dump.name }];
  }
  const [{ openHubs }, { loadRemotes }] = await Promise.all([import('./cluster/open-hubs'), import('./config-file')]);
  const flagged = values.remote ?? [];
  const configured = (await loadRemotes(values)).filter(
    ({ kubeConfig }) => !flagged.some((each) => each.kubeConfig === kubeConfig),
  );
  return openHubs({ kubeconfig, contexts, allContexts, namespaces, clusterName, ...options }, [
    ...flagged,
    ...configured,
  ]);
}

export async function openDemo(at: SourceValues['demoAt'], speed: number): Promise<Input> {
  const { readRecording } = await import('@/lib/inputs/recording');
  const { RecordingInput } = await import('@/lib/inputs/recording-input');
  const recording = readRecording(path.join(PACKAGE_ROOT, 'demo'));
  const { bootstrap, recovered } = recording.marks;
  const opening = Object.entries(recording.marks).find(([mark]) => mark === at)?.[1] ?? Date.parse(at);
  if (opening < bootstrap || opening > recovered) {
    const [from, to] = [bootstrap, recovered].map((time) => new Date(time).toISOString());
    throw new UserError(`--demo-at must lie within the recording, from ${from} to ${to}.`);
  }
  return new RecordingInput(recording, opening, speed);
}

const clusterFlag = ({ kubeconfig, context, allContexts }: SourceValues) =>
  (kubeconfig && '--kubeconfig') || (context.length > 0 && '--context') || (allContexts && '--all-contexts');

function refuseConflictingFlags(values: SourceValues): void {
  if (values.path && !values.repo) throw new UserError('--path names a folder in a checkout, so it needs --repo.');
  const conflicts = [
    [values.demo && '--demo', values.from.length > 0 && '--from', clusterFlag(values)],
    [values.remote && '--remote', (values.demo && '--demo') || (values.from.length > 0 && '--from')],
    [values.demo && '--demo', values.repo && '--repo'],
    [values.context.length > 0 && '--context', values.allContexts && '--all-contexts'],
    [
      values.clusterName && '--cluster-name',
      (values.context.length > 1 && 'a second --context') || (values.allContexts && '--all-contexts'),
    ],
  ];
  for (const flags of conflicts) {
    const given = flags.filter(Boolean);
    if (given.length > 1)
      throw new UserError(
        `${given.join(' and ')} cannot be used together.`,
        'A HOLDUP_ environment variable counts as the flag of the same name.',
      );
  }
}
