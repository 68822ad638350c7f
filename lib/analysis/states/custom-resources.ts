import { latest, MINUTE } from '../../base/duration';
import { tidy } from '../../flux/messages/tidy';
import type { Condition } from '../../kube/conditions';
import { time } from '../../kube/fields';
import { isCustomResource } from '../../kube/group-kind';
import { inProgress } from '../../kube/health/health';
import type { KubeObject } from '../../kube/object';
import { PASSING_ERRORS } from '../../kube/third-party/kinds';
import { ownErrorOf, readyConditionOf, saysReady } from '../../kube/third-party/own-error';
import { referencesOf } from '../../kube/third-party/references';
import { judgementOf, tracerOf } from '../graph/edge-facts';
import type { Graph, GraphEdge, GraphNode, ResolvedNode } from '../graph/graph';
import type { NodeStatus } from '../graph/node-status';
import { timeLimitOf } from '../graph/waits';
import type { Clock } from '../index/clock';
import { GRACE } from '../index/grace-periods';

/** External Secrets backs off no further than this. */
const LONGEST_BACK_OFF = 7 * MINUTE;

export const isPassedCheck = (edge: GraphEdge): boolean =>
  edge.type === 'healthCheck' && judgementOf(edge)?.health?.status === 'Current';

/** A health check lets it through although it reports an error, so nothing waits for it. */
export const failsBehindGate = (node: ResolvedNode): boolean =>
  node.status.why.is === 'own-error' && node.incoming.some(isPassedCheck);

function isLasting({ index }: Graph, node: GraphNode, object: KubeObject, error: Condition, clock: Clock): boolean {
  const began = error.since ?? time(object.metadata.creationTimestamp) ?? 0;
  const readySince = referencesOf(object).map(({ target }) => {
    const needed = index.get(target.id);
    return needed && readyConditionOf(needed.object)?.since;
  });
  const since = latest(began, ...readySince) ?? began;
  // What it needs has come up since. The next retry is about as far off as the error is old.
  if (since - began > GRACE.firstError) return clock.hasPassed(since + Math.min(since - began, LONGEST_BACK_OFF));
  if (timeLimitOf(node).gaveUp) return true;
  if (PASSING_ERRORS.test(error.message)) return clock.hasPassed(since + GRACE.passing);
  return clock.hasPassed(since + (error.type === 'Ready' ? GRACE.firstError : GRACE.sameApply));
}

/** The status of a custom resource, where its own conditions say more than kstatus reads. */
export function customStatus(graph: Graph, node: GraphNode, usual: NodeStatus, clock: Clock): NodeStatus {
  const object = node.indexed?.object;
  if (!object || !isCustomResource(node.target) || usual.state === 'declared' || usual.state === 'terminating')
    return usual;

  const error = ownErrorOf(object);
  // An expression that holds its waiter back is what a person has asked to go by.
  const isJudged = node.incoming.some((edge) => edge.hold && judgementOf(edge)?.readings?.length);
  if (error && !isJudged)
    return {
      state: isLasting(graph, node, object, error, clock) ? 'failed' : 'progressing',
      message: `${error.type} is False: ${tidy(error.message || error.reason)}`,
      why: { is: 'own-error', error },
      since: error.since ?? usual.since,
    };

  const holds = node.incoming.filter(({ hold }) => hold);
  if (!holds.length || !holds.every(tracerOf) || saysReady(object)) return usual;
  const ready = readyConditionOf(object);
  const words = ready?.message || ready?.reason || 'its controller has not reported it ready';
  return {
    state: usual.state === 'failed' || timeLimitOf(node).gaveUp ? 'failed' : 'progressing',
    message: `Not ready: ${tidy(words)}`,
    why: { is: 'unhealthy', health: inProgress(words), troubles: [] },
    since: usual.since,
  };
}
