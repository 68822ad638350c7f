import * as z from 'zod';
import type { ClusterView } from '../api/cluster-view';
import { labelSelector } from '../api/link-request';
import { revisionName } from '../api/rollout-query';
import type { Clusters } from '../engine/clusters';
import type { Viewer } from '../engine/viewer';
import { findNodes } from '../report/find-node';
import type { Report } from '../report/report';
import type { RolloutStatus } from '../report/rollouts/rollout-status';
import type { Slice } from '../report/scope/scope';
import { noSuchCluster } from './link-scope';
import { parseOrRefuse, refusal } from './refusal';

// A portal's template may leave a parameter empty. That must not read as "everything".
const name = z.string().trim().min(1, 'must not be empty').max(1024);

const embedQuery = z.object({
  cluster: name.optional(),
  namespace: z.array(name).max(100),
  selector: labelSelector.optional(),
  object: name.optional(),
  revision: revisionName.optional(),
});

/** Whose rights an embed shows. A token may be bound to one cluster. */
export interface EmbedReader {
  readonly viewer: Viewer;
  readonly cluster?: string;
}

export function clusterOf(clusters: Clusters, bound: string | undefined, asked: string | undefined): string {
  if (bound && asked && asked !== bound) throw refusal(403, 'This token is for another cluster.');
  const cluster = bound || asked || (clusters.names.length === 1 ? clusters.names[0] : undefined);
  if (!cluster) throw refusal(400, 'Holdup watches several clusters: name one with the cluster parameter.');
  return cluster;
}

/** The id that a short name such as `ks/cart` means. */
export function idIn(report: Report | undefined, typed: string, namespaces: readonly string[] = []): string {
  const [node, other] = report ? findNodes(report, typed, namespaces.length === 1 ? namespaces[0] : undefined) : [];
  if (node && other) throw refusal(400, `"${typed}" may mean ${node.id} or ${other.id}: write it in full.`);
  return node?.id ?? typed;
}

/** The view that an embed's URL asks for. Its parameters are one more slice, so they can only narrow. */
export async function readEmbed(
  clusters: Clusters,
  { viewer, cluster: bound }: EmbedReader,
  parameters: URLSearchParams,
): Promise<{ view: ClusterView; asked: Slice; rollout?: RolloutStatus }> {
  const namespace = parameters.getAll('namespace').flatMap((list) => list.split(','));
  const query = parseOrRefuse(embedQuery, { ...Object.fromEntries(parameters), namespace });
  const cluster = clusterOf(clusters, bound, query.cluster);

  const bearer = (...more: Slice[]): Viewer => ({
    ...viewer,
    bearer: true,
    slices: [...(viewer.slices ?? []), ...more],
  });
  async function see(...more: Slice[]) {
    const view = await clusters.view(bearer(...more), cluster);
    if (!view) throw noSuchCluster(cluster);
    return view;
  }

  const asked = {
    namespaces: query.namespace.length ? query.namespace : undefined,
    selector: query.selector,
    object: query.object && idIn((await see()).report, query.object, query.namespace),
  };
  const slice = { ...asked, followChains: true };
  const { revision } = query;
  const objects = asked.object ? [asked.object] : [];
  const answer =
    revision === undefined ? undefined : await clusters.rollout(bearer(slice), cluster, { revision, objects });
  return { view: await see(slice), asked, rollout: answer?.rollout };
}
