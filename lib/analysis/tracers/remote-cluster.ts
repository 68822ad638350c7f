import { perObject } from '../../base/collections';
import { quote, say } from '../../base/sentence';
import type { Failure } from '../../flux/failure';
import { remoteFault, unreachableCluster } from '../../flux/messages/errors';
import { briefly, innermostError } from '../../flux/messages/tidy';
import type { NodeId, Target } from '../../kube/ref';
import { fullName } from '../../report/words';
import { tracerOf } from '../graph/edge-facts';
import { blockingEdgesTo, type Graph } from '../graph/graph';
import { resetSteps, waitersWords } from '../words/waiters';
import type { Tracer } from './tracer';

const hostOf = (failure: Failure | undefined) => failure && unreachableCluster(failure.message)?.host;

/** The clusters that do not answer. Each namespace has a kubeConfig of its own for one cluster; the first stands for all. */
const deadClusters = perObject(({ activeFlux }: Graph) => {
  const standInByHost = new Map<string, Target>();
  const hostByKubeConfig = new Map<NodeId, string>();
  for (const { flux, progress } of activeFlux) {
    const { kubeConfig, suspended } = flux;
    const host = kubeConfig && !suspended && hostOf(progress?.failure);
    if (!kubeConfig || !host) continue;
    if (!standInByHost.has(host)) standInByHost.set(host, kubeConfig);
    if (!hostByKubeConfig.has(kubeConfig.id)) hostByKubeConfig.set(kubeConfig.id, host);
  }
  return { standInByHost, hostByKubeConfig };
});

/** All that cannot reach one remote cluster lead to one kubeConfig, which stands for it. */
export const remoteCluster: Tracer = {
  trace({ flux, error }, graph) {
    const kubeConfig = flux?.kubeConfig;
    if (!kubeConfig || !error) return undefined;
    const { standInByHost, hostByKubeConfig } = deadClusters(graph);
    const own = unreachableCluster(error.message);
    const ofOthers = hostByKubeConfig.get(kubeConfig.id);
    // Before Flux 2.2 a release keeps the error to itself, so only others with its kubeConfig can tell.
    if (!own && !(ofOthers && error.reason === 'GetLastReleaseFailed')) return undefined;

    const name = own?.host || (ofOthers ?? '');
    const to = standInByHost.get(name) ?? kubeConfig;
    const hold = { is: 'not-ready', reason: 'its cluster cannot be reached' } as const;
    return { behind: [{ to, name, hold, type: to.id === kubeConfig.id ? 'input' : 'needs' }] };
  },

  status: () => ({ state: 'unknown', message: 'Its cluster cannot be reached' }),

  explain(node) {
    const waiters = blockingEdgesTo(node);
    const { from = node, facts } =
      waiters.find((edge) => hostOf(edge.from.progress?.failure)) ??
      waiters.find((edge) => tracerOf(edge) === remoteCluster) ??
      {};
    const address = facts?.is === 'traced' && facts.name ? say` at ${quote(from.id, facts.name)}` : '';
    const message = from.progress?.failure?.message ?? '';
    const { fault, advice } = remoteFault(message);
    return {
      summary: say`The remote cluster${address}, reached through ${fullName(node)}, ${fault}: ${briefly(from, innermostError(message))}.`,
      outlook: 'needs-action',
      evidence: waitersWords(node),
      fix: [
        {
          text: say`${advice}`,
        },
        ...resetSteps(node),
      ],
    };
  },
};
