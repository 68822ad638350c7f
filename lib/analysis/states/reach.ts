import type { NodeId } from '../../kube/ref';
import { tracerOf } from '../graph/edge-facts';
import type { ResolvedEdge, ResolvedGraph, ResolvedNode } from '../graph/graph';
import type { Basis } from '../index/basis';
import { isPassedCheck } from './custom-resources';

/** How far a root cause reaches. It holds ids and no nodes, so it can outlast its graph. */
export interface Reach {
  readonly isCycle: boolean;
  /** These three are sorted. */
  readonly members: readonly NodeId[];
  readonly blocks: readonly NodeId[];
  readonly atRisk: readonly NodeId[];
  /** Downstream, but neither blocked nor at risk by this cause. */
  readonly passes: readonly NodeId[];
}

// What a node applied, or once installed, stays there whatever becomes of that node.
const carriesRisk = (edge: ResolvedEdge) =>
  edge.type !== 'appliedBy' &&
  (!edge.weak || (isPassedCheck(edge) && edge.to.status.why.is === 'own-error')) &&
  (edge.type !== 'needs' || !!tracerOf(edge)?.carriesRisk);

const isBlocking = ({ blocking }: ResolvedEdge) => blocking;

function downstreamOf(starts: Iterable<ResolvedNode>, follows: (edge: ResolvedEdge) => boolean): Set<ResolvedNode> {
  const reached = new Set(starts);
  for (const { incoming } of reached) for (const edge of incoming) if (follows(edge)) reached.add(edge.from);
  return reached;
}

export function reachOf(members: readonly ResolvedNode[], isCycle: boolean): Reach {
  const blocked = downstreamOf(members, isBlocking);
  const downstream = downstreamOf(members, (edge) => edge.blocking || carriesRisk(edge));
  // Where the cause is itself ready, only those that it blocks pass the risk on.
  const exposed =
    members[0]?.state === 'ready' ? downstreamOf([...blocked].slice(members.length), carriesRisk) : downstream;
  const [blocks, atRisk, passes]: [NodeId[], NodeId[], NodeId[]] = [[], [], []];
  for (const node of members) downstream.delete(node);
  for (const node of downstream)
    (blocked.has(node) ? blocks : node.state === 'ready' && exposed.has(node) ? atRisk : passes).push(node.id);
  return { isCycle, members: members.map(({ id }) => id), blocks: blocks.sort(), atRisk: atRisk.sort(), passes };
}

const roleOf = (edge: ResolvedEdge) => `${edge.type} ${edge.blocking} ${carriesRisk(edge)} ${edge.to.id}`;

/** The nodes past which a cause may now reach otherwise: their state has changed, or an edge that leads to them. */
function turningPoints(graph: ResolvedGraph, last: ResolvedGraph, ids: Iterable<NodeId>): Set<NodeId> {
  const points = new Set<NodeId>();
  for (const id of ids) {
    const [before, after] = [last.find(id), graph.find(id)];
    if (before?.state !== after?.state || before?.status.why.is !== after?.status.why.is) points.add(id);
    const gone = new Map(before?.edges.map((edge) => [roleOf(edge), edge.to.id]));
    for (const edge of after?.edges ?? []) if (!gone.delete(roleOf(edge))) points.add(edge.to.id);
    for (const to of gone.values()) points.add(to);
  }
  return points;
}

/** Those of the last analysis that still hold, by their first member. */
export function unchangedReaches(
  graph: ResolvedGraph,
  { graph: last, causeLists, stale }: Basis,
): ReadonlyMap<NodeId, Reach> {
  const points = turningPoints(graph, last, new Set([...stale, ...graph.active.map(({ id }) => id)]));
  const isTurned = (ids: readonly NodeId[]) => points.size > 0 && ids.some((id) => points.has(id));
  const unchanged = causeLists.reaches.filter(
    ({ members, blocks, atRisk, passes }) => ![members, blocks, atRisk, passes].some(isTurned),
  );
  return new Map(unchanged.map((reach) => [reach.members[0] as NodeId, reach]));
}
