import type { ViewRequest } from '../api/link-request';
import type { LinkScope, LinkView } from '../api/share-link';
import type { Clusters } from '../engine/clusters';
import type { Viewer } from '../engine/viewer';
import { isHelmRelease } from '../flux/kinds/helm-release';
import { parseId } from '../flux/parse-id';
import type { NodeId } from '../kube/ref';
import type { Report } from '../report/report';
import type { Slice } from '../report/scope/scope';
import { idIn } from './embed-read';
import { refusal } from './refusal';

const MOST_SUBJECTS = 20;

/** A link to a cause takes in what it holds up, and one to a release what passes its updates on. */
function withWhatTheyHoldUp(nodes: readonly NodeId[], report: Report): NodeId[] {
  const known = new Set(report.nodes.map((node) => node.id));
  const absent = nodes.find((id) => !known.has(id));
  if (absent) throw refusal(404, `${absent} does not exist, or you are not allowed to see it.`);
  const asked = new Set(nodes);
  const causes = report.causes.filter((cause) => cause.nodes.some((id) => asked.has(id)));
  const appliers = report.edges.filter(
    ({ from, type }) => type === 'appliedBy' && asked.has(from) && isHelmRelease(parseId(from)),
  );
  return [
    ...new Set([
      ...nodes,
      ...appliers.map(({ to }) => to),
      ...causes.flatMap((cause) => [...cause.nodes, ...cause.blocks]),
    ]),
  ];
}

export const noSuchCluster = (name: string): Error => refusal(404, `There is no cluster named "${name}".`);

export async function linkView(
  clusters: Clusters,
  bearer: Viewer,
  cluster: string,
  revision?: string,
): Promise<LinkView | undefined> {
  const view = await clusters.view(bearer, cluster);
  return view && revision
    ? { ...view, rollout: (await clusters.rollout(bearer, cluster, { revision }))?.rollout }
    : view;
}

/** A fence is stored with the full id of its object, since a short name may come to mean another. */
export async function withFullId<Fence extends Slice>(
  clusters: Clusters,
  maker: Viewer,
  cluster: string | undefined,
  fence: Fence,
): Promise<Fence> {
  if (fence.object === undefined) return fence;
  const object = idIn(
    cluster ? (await clusters.view(maker, cluster))?.report : undefined,
    fence.object,
    fence.namespaces,
  );
  if (!/^[A-Z][^/]*\/./.test(object))
    throw refusal(
      400,
      `Holdup knows no object "${object}". For one that does not exist yet, give its full id, such as HelmRelease/shop/checkout.`,
    );
  return { ...fence, object };
}

export interface ResolvedLink {
  readonly scope: LinkScope;
  readonly view?: LinkView;
}

/** The scope that a link will carry, and what its bearer would see through it now. */
export async function resolveScope(
  clusters: Clusters,
  maker: Viewer,
  request: ViewRequest,
): Promise<Required<ResolvedLink>> {
  const { slices, view } = await resolveSlices(clusters, maker, request);
  const subject = request.nodes.length ? request.nodes.slice(0, MOST_SUBJECTS) : undefined;
  return { scope: { identity: maker.identity, slices, subject, revision: request.revision }, view };
}

async function resolveSlices(
  clusters: Clusters,
  maker: Viewer,
  request: ViewRequest,
): Promise<{ slices: Slice[]; view: LinkView }> {
  const at = request.mode === 'frozen' ? request.at : undefined;
  if (at && request.revision) throw refusal(400, 'A link to a revision cannot be of a past moment.');
  async function see(slices: Slice[]) {
    const bearer: Viewer = { identity: maker.identity, slices, bearer: true };
    const view = at
      ? (await clusters.viewAt(bearer, request.cluster, at))?.view
      : await linkView(clusters, bearer, request.cluster, request.revision);
    if (!view) throw noSuchCluster(request.cluster);
    if (view.refusal) throw refusal(view.refusal.status, view.refusal.message);
    if (!view.report && at) throw refusal(404, 'Holdup has no record of this cluster at that moment.');
    if (!view.report) throw refusal(503, 'This cluster has not been read yet, so there is nothing to share.');
    return { slices, view, report: view.report };
  }

  const { kinds, states, ...fence } = await withFullId(clusters, maker, request.cluster, request.slice ?? {});
  let seen = await see([{ ...fence, kinds, states }]);
  if (request.nodes.length)
    seen = await see([...seen.slices, { nodes: withWhatTheyHoldUp(request.nodes, seen.report) }]);
  if (!seen.report.nodes.length) throw refusal(404, 'Nothing matches, so there is nothing to share.');

  // Chains and states change with recovery, so a live link is held to the nodes that it shows now.
  if (request.mode === 'live' && (request.nodes.length || states))
    return see([fence, { nodes: seen.report.nodes.map((node) => node.id) }]);
  if (request.mode === 'live') return seen;
  const now = at ? new Date(at).toISOString() : seen.view.clock.now;
  // How Holdup is connected today says nothing of a past moment.
  const connection = at ? ({ state: 'fixed', since: now } as const) : seen.view.connection;
  return { slices: seen.slices, view: { ...seen.view, connection, clock: { now, speed: 0 } } };
}
