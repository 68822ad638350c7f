import { z } from 'zod';
import type { ClusterView } from '../api/cluster-view';
import { labelSelector } from '../api/link-request';
import type { Clusters } from '../engine/clusters';
import type { Viewer } from '../engine/viewer';
import { findNodes } from '../report/find-node';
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
});

/** Whose rights an embed shows. A token may be bound to one cluster. */
export interface EmbedReader {
  readonly viewer: Viewer;
  readonly cluster?: string;
}

function clusterOf(clusters: Clusters, bound: string | undefined, asked: string | undefined): string {
  if (bound && asked && asked !== bound) throw refusal(403, 'This token is for another cluster.');
  const cluster = bound || asked || (clusters.names.length === 1 ? clusters.names[0] : undefined);
  if (!cluster) throw refusal(400, 'Holdup watches several clusters: name one with the cluster parameter.');
  return cluster;
}

/** The view that an embed's URL asks for. Its parameters are one more slice, so they can only narrow. */
export async function readEmbed(
  clusters: Clusters,
  { viewer, cluster: bound }: EmbedReader,
  parameters: URLSearchParams,
): Promise<{ view: ClusterView; asked: Slice }> {
  const namespace = parameters.getAll('namespace').flatMap((list) => list.split(','));
  const query = parseOrRefuse(embedQuery, { ...Object.fromEntries(parameters), namespace });
  const cluster = clusterOf(clusters, bound, query.cluster);

  async function see(...more: Slice[]) {
    const view = await clusters.view({ ...viewer, bearer: true, slices: [...(viewer.slices ?? []), ...more] }, cluster);
    if (!view) throw noSuchCluster(cluster);
    return view;
  }

  async function idOf(typed: string) {
    const { report } = await see();
    const [node, other] = report
      ? findNodes(report, typed, query.namespace.length === 1 ? query.namespace[0] : undefined)
      : [];
    if (node && other) throw refusal(400, `"${typed}" may mean ${node.id} or ${other.id}: write it in full.`);
    return node?.id ?? typed;
  }

  const asked = {
    namespaces: query.namespace.length ? query.namespace : undefined,
    selector: query.selector,
    object: query.object && (await idOf(query.object)),
  };
  return { view: await see({ ...asked, followChains: true }), asked };
}
