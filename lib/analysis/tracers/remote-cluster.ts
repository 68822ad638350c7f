import type { Failure } from '../../flux/failure';
import { unreachableCluster } from '../../flux/messages';
import type { NodeId, Target } from '../../kube/ref';
import type { Draft } from './graph-builder';
import type { FluxVertex, Vertex } from '../graph/graph';
import { perObject } from '../../base/collections';
import type { Outcome } from '../edges/outcome';

/** The clusters that do not answer. Each namespace has a kubeConfig of its own for one cluster; the first stands for all. */
const deadClusters = perObject((draft: Draft) => {
  const standInByHost = new Map<string, Target>();
  const hostByKubeConfig = new Map<NodeId, string>();
  for (const { known, progress } of draft.fluxVertices) {
    const { kubeConfig, suspended } = known.flux;
    const host = kubeConfig && !suspended && progress?.failure && unreachableCluster(progress.failure.message)?.host;
    if (!kubeConfig || !host) continue;
    if (!standInByHost.has(host)) standInByHost.set(host, kubeConfig);
    if (!hostByKubeConfig.has(kubeConfig.id)) hostByKubeConfig.set(kubeConfig.id, host);
  }
  return { standInByHost, hostByKubeConfig };
});

export function linkDeadCluster(draft: Draft, vertex: FluxVertex, failure: Failure): Outcome {
  const { kubeConfig } = vertex.known.flux;
  if (!kubeConfig) return undefined;
  const { standInByHost, hostByKubeConfig } = deadClusters(draft);
  const own = unreachableCluster(failure.message);
  const ofOthers = hostByKubeConfig.get(kubeConfig.id);
  // Before Flux 2.2 a release keeps the error to itself, so only others with its kubeConfig can tell.
  if (!own && !(ofOthers && failure.reason === 'GetLastReleaseFailed')) return undefined;
  const host = own?.host || (ofOthers ?? '');
  const standIn = standInByHost.get(host) ?? kubeConfig;
  draft.link(vertex, draft.vertex(standIn), standIn.id === kubeConfig.id ? 'input' : 'needs', {
    holds: true,
    reason: 'its cluster cannot be reached',
    needs: { is: 'cluster', name: host },
  });
  return 'blocked';
}

/** For each id, the one remote cluster that has it, or '' when this or several do. */
const clusterOfId = perObject((draft: Draft) => {
  const clusters = new Map<NodeId, string>();
  const add = (id: NodeId, cluster: string) =>
    clusters.set(id, (clusters.get(id) ?? cluster) === cluster ? cluster : '');
  for (const vertex of draft.fluxVertices) {
    const { kubeConfig, healthChecks, dependencies, inputs, sources } = vertex.known.flux;
    for (const { id } of [...healthChecks, ...draft.ownership.appliedBy(vertex)]) add(id, kubeConfig?.id ?? '');
    for (const { id } of [...sources, ...[...dependencies, ...inputs].map(({ target }) => target)]) add(id, '');
  }
  return clusters;
});

/** A node for a target in another cluster. Where its id is also in use elsewhere, `@` and its kubeConfig tell them apart. */
export function remoteVertex(draft: Draft, target: Target, kubeConfig: Target): Vertex {
  const isOnlyOne = (clusterOfId(draft).get(target.id) ?? kubeConfig.id) === kubeConfig.id;
  const taken = draft.find(target.id);
  if (isOnlyOne && (!taken || taken.remote?.id === kubeConfig.id)) return draft.vertex(target, kubeConfig);
  return draft.vertex({ ...target, id: `${target.id}@${kubeConfig.name}.${kubeConfig.namespace}` }, kubeConfig);
}
