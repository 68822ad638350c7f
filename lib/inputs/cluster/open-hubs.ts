import { FIRST_WANTS } from '@/lib/analysis/wants';
import { groupBy } from '@/lib/base/collections';
import { UserError } from '@/lib/common/user-error';
import type { Input } from '../input';
import type { ClusterInput } from './cluster-input';
import { HubInput, type HubOptions } from './hub-input';
import { openClusters, type OpenOptions } from './open-clusters';
import type { RemoteEntry } from './spoke-settings';

function withSpokes(hub: ClusterInput, remotes: readonly RemoteEntry[], options: OpenOptions & HubOptions): Input {
  const own = remotes.filter((entry) => hub.name === (entry.hub ?? hub.name));
  for (const [kubeConfig, entries] of groupBy(own, (entry) => entry.kubeConfig)) {
    const contexts = [...new Set(entries.map(({ context }) => context))];
    if (contexts.length > 1)
      throw new UserError(`The kubeConfig ${kubeConfig} is mapped to ${contexts.join(' and ')}.`, 'Keep one of them.');
  }
  const { kubeconfig, watch, timing, onPluginOutput } = options;
  const spokes = [...groupBy(own, ({ context }) => context)].flatMap(([context, entries]) =>
    (openClusters({ kubeconfig, contexts: [context], watch, timing, onPluginOutput, isSpoke: true }) ?? []).map(
      (input) => ({
        input,
        kubeConfigs: entries.map(({ kubeConfig }) => kubeConfig),
      }),
    ),
  );
  return spokes.length > 0 ? new HubInput(hub, spokes, options) : hub;
}

/** The clusters that the options name, each with its spokes. With `allContexts`, a spoke is no cluster of its own. */
export function openHubs(options: OpenOptions & HubOptions, remotes: readonly RemoteEntry[]): Input[] | undefined {
  const clusters = openClusters(options);
  const hubs = clusters?.filter(({ name }) => !options.allContexts || !remotes.some(({ context }) => context === name));
  const inputs = (hubs?.length ? hubs : clusters)?.map((hub) => withSpokes(hub, remotes, options));
  for (const input of inputs ?? []) input.want(FIRST_WANTS);
  return inputs;
}
