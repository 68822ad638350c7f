import type { ClusterView } from '../api/cluster-view';
import type { ViewRequest } from '../api/link-request';
import type { Clusters } from '../engine/clusters';
import type { Viewer } from '../engine/viewer';
import type { NodeId } from '../kube/ref';
import type { Report } from '../report/report';
import type { Slice } from '../report/scope/scope';
import { refusal } from './refusal';

/** To link to a cause is to link to what it holds up as well. */
function withWhatTheyHoldUp(nodes: readonly NodeId[], report: Report): NodeId[] {
  const known = new Set(report.nodes.map((node) => node.id));
  const absent = nodes.find((id) => !known.has(id));
  if (absent) throw refusal(404, `${absent} is not there, or not yours to see.`);
  const asked = new Set(nodes);
  const causes = report.causes.filter((cause) => cause.nodes.some((id) => asked.has(id)));
  return [...new Set([...nodes, ...causes.flatMap((cause) => [...cause.nodes, ...cause.blocks])])];
}

export const noSuchCluster = (name: string): Error => refusal(404, `There is no cluster named "${name}".`);

/** The slices that a link will carry, and what its bearer would see through them now. */
export async function resolveScope(
  clusters: Clusters,
  maker: Viewer,
  request: ViewRequest,
): Promise<{ slices: Slice[]; view: ClusterView }> {
  const at = request.mode === 'frozen' ? request.at : undefined;

  async function see(slices: Slice[]) {
    const bearer: Viewer = { identity: maker.identity, slices, bearer: true };
    const view = at
      ? (await clusters.viewAt(bearer, request.cluster, at))?.view
      : await clusters.view(bearer, request.cluster);
    if (!view) throw noSuchCluster(request.cluster);
    if (view.refusal) throw refusal(view.refusal.status, view.refusal.message);
    if (!view.report && at) throw refusal(404, 'Holdup has no record of this cluster at that moment.');
    if (!view.report) throw refusal(503, 'This cluster has not been read yet, so there is nothing to share.');
    return { slices, view, report: view.report };
  }

  const { kinds, states, ...fence } = request.slice ?? {};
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
