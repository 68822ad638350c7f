import { memoised } from '../../base/memo';
import { quote, say } from '../../base/sentence';
import { type FluxObject, hasStatus, revisionOf, suspensionOf } from '../../flux/flux-object';
import { announcedRetry } from '../../flux/messages/gates';
import { tidy } from '../../flux/messages/tidy';
import type { Progress } from '../../flux/progress';
import { briefRevision } from '../../flux/revision';
import { time } from '../../kube/fields';
import { type Graph, type GraphNode, holdsForCertain } from '../graph/graph';
import { DECLARED, type NodeStatus, type OverdueStep, PLAIN } from '../graph/node-status';
import { overdueStep } from '../graph/overdue';
import { Clock } from '../index/clock';
import { controllerOf, silentRefusalOf } from '../index/controllers';
import { timeoutOf } from '../index/grace-periods';
import type { FluxEntry } from '../index/index-cluster';

function declaredStatus({ repository }: Graph, { id, suspended }: FluxObject): NodeStatus {
  const reason = repository?.unresolved[id];
  if (reason && !repository.applies[id])
    return { state: 'unknown', message: say`Not read: ${quote(id, reason)}`, why: PLAIN };
  if (reason)
    return { ...DECLARED, message: say`${suspended ? 'Suspended, and not' : 'Not'} fully read: ${quote(id, reason)}` };
  return suspended ? { ...DECLARED, message: 'Declared as suspended' } : DECLARED;
}

/** In words of our own, since the controller's change with every routine re-run. */
const readyStatus = memoised((flux: FluxObject): NodeStatus => {
  const revision = briefRevision(revisionOf(flux));
  const verb = flux.artifact === undefined ? flux.rules.messages.readyVerb : 'Holds';
  const message = !hasStatus(flux) ? 'An OCI repository has no status' : revision ? `${verb} ${revision}` : 'Ready';
  return { state: 'ready', message, why: PLAIN, since: flux.ready?.since ?? flux.created };
});

const OVERDUE_WORDS: Readonly<Record<OverdueStep, string>> = {
  'first-run': 'No controller has ever reconciled it',
  'new-generation': 'Its controller has not picked up its last change',
  'new-revision': 'Its controller has not picked up the new revision',
  retry: 'Its retry is long overdue',
  timeout: 'Still reconciling, long after its timeout',
  interval: 'Its next run is long overdue',
};

/** Flux does not write down when it will look again; the timer runs from its last look, which only an Event dates. */
function nextLookAt({ index }: Graph, flux: FluxObject, clock: Clock): number | undefined {
  const event = index.eventsOf(flux.id).find(({ reason }) => reason === 'DependencyNotReady');
  const delay = controllerOf(index, flux)?.requeueDependency ?? announcedRetry(event?.message ?? '');
  const next = event?.at !== undefined && delay !== undefined ? event.at + delay : undefined;
  return next !== undefined && !clock.hasPassed(next) ? next : undefined;
}

function progressingStatus(graph: Graph, flux: FluxObject, progress: Progress, clock: Clock): NodeStatus {
  const { rules } = flux;
  const base = { state: 'progressing', since: flux.ready?.since ?? flux.created } as const;
  const plan = rules.progress.pendingPlan?.(flux);
  if (plan !== undefined)
    return { ...base, message: 'Its plan awaits approval', why: { is: 'approval', plan }, activity: 'gated' };
  if (progress.atWork)
    return {
      ...base,
      message: rules.messages.atWork(flux, progress),
      why: { is: 'working', timeoutAt: timeoutOf(flux) },
      activity: 'working',
    };
  if (progress.phase === 'untouched' || progress.phase === 'outdated') {
    const message = progress.phase === 'untouched' ? 'New, and not yet reconciled' : 'Changed, and not yet reconciled';
    return { ...base, message, why: { is: 'working', timeoutAt: undefined }, activity: 'working' };
  }
  const retryAt =
    progress.phase === 'failed' && progress.failure
      ? rules.progress.retryAt?.(flux, progress.failure)
      : nextLookAt(graph, flux, clock);
  return {
    ...base,
    message: 'No longer blocked; waiting for its next retry',
    why: { is: 'awaiting-retry', retryAt },
    activity: 'awaiting-retry',
  };
}

/** Never shown, since the node is blocked. No retry is due while a gate is shut. */
const AT_A_SHUT_GATE: NodeStatus = { state: 'progressing', message: '', why: PLAIN };

/** What a Flux object is when none of its edges blocks. */
export function fluxStatus(graph: Graph, node: GraphNode & FluxEntry, clock: Clock): NodeStatus {
  const { flux, progress, recovered } = node;
  if (!progress) return declaredStatus(graph, flux);
  const { failure } = progress;
  if (flux.deleting)
    return {
      state: 'terminating',
      message: 'Being deleted',
      why: PLAIN,
      since: time(flux.object.metadata.deletionTimestamp),
    };
  if (flux.suspended) return { state: 'suspended', message: 'Suspended', why: PLAIN, since: suspensionOf(flux).at };
  // Flux writes nothing on an object that it will not take, so an older failure on it is beside the point.
  const refusal =
    progress.phase === 'untouched' || progress.phase === 'outdated' ? silentRefusalOf(graph.index, flux) : undefined;
  if (refusal)
    return {
      state: 'failed',
      message: 'Its controller ignores it',
      why: { is: 'refused', refusal },
      since: flux.ready?.since ?? flux.created,
    };
  const { pods, remedy } = node.attempt ?? {};
  if (!failure && pods && remedy)
    return {
      state: 'failed',
      message: `Its Pods cannot come up, so it will be ${remedy}`,
      why: { is: 'doomed', pods, remedy },
      since: flux.ready?.since,
    };
  if (failure && (!recovered || failure.final))
    return {
      state: 'failed',
      message: tidy(failure.message) || failure.reason,
      why: { is: 'failure', failure, recovered },
      since: failure.at,
    };
  if (progress.phase === 'waiting' && node.edges.some(holdsForCertain)) return AT_A_SHUT_GATE;
  const overdue = overdueStep(graph, node, progress, clock);
  if (overdue)
    return {
      state: 'failed',
      message: OVERDUE_WORDS[overdue.what],
      why: { is: 'overdue', ...overdue },
      since: overdue.due,
    };
  return progress.phase === 'ready' ? readyStatus(flux) : progressingStatus(graph, flux, progress, clock);
}
