import { perObject } from '../../base/collections';
import { latest } from '../../base/duration';
import { say } from '../../base/sentence';
import { conditionsOf, trueCondition } from '../../kube/conditions';
import { at, records, time } from '../../kube/fields';
import { isCustomResource, isPod, isWorkload } from '../../kube/group-kind';
import { type PodTrouble, podTroubles } from '../../kube/health/pods';
import { incompleteConfig, missingConfigs } from '../../kube/missing-config';
import type { KubeObject } from '../../kube/object';
import { idOfObject, refOf, type Target, targetOf } from '../../kube/ref';
import { saysReady } from '../../kube/third-party/own-error';
import { fullName, listed } from '../../report/words';
import { createInput } from '../causes/absent';
import { tracerOf } from '../graph/edge-facts';
import { blockingEdgesTo, type Graph, type GraphNode } from '../graph/graph';
import { timeLimitOf } from '../graph/waits';
import type { Clock } from '../index/clock';
import type { ClusterIndex } from '../index/cluster-index';
import { GRACE } from '../index/grace-periods';
import { polledHealth } from '../index/indexed-object';
import { madeAt, makerKinds } from '../index/makers';
import { waitingPodEvidence } from '../words/missing-config';
import { soonestTimeout } from '../words/waiters';
import { unreadyMakers } from './maker';
import type { Lead, Tracer } from './tracer';

function isMounting(pod: KubeObject): boolean {
  const containers = ['initContainerStatuses', 'containerStatuses'].flatMap((list) => records(at(pod.status, list)));
  return (
    !trueCondition(conditionsOf(pod), 'PodReadyToStartContainers') &&
    containers.every(({ state }) => at(state, 'waiting'))
  );
}

/** Only an Event reports a failed mount, and the Event remains after the mount succeeds. */
function complaintsOf(index: ClusterIndex, { is, pod, message }: PodTrouble): string[] {
  if (is === 'config') return [message];
  if (is !== 'not-ready' || !isMounting(pod)) return [];
  const events = index.eventsOf(idOfObject(pod));
  if (events.some(({ reason }) => reason === 'Pulling' || reason === 'Pulled')) return [];
  const failures = events.filter(({ reason }) => reason === 'FailedMount');
  // kubelet repeats what still fails at least this often.
  const stillFails = (failures[0]?.at ?? 0) - GRACE.kubeletRetry;
  return failures.filter((event) => (event.at ?? 0) >= stillFails).map((event) => event.message);
}

/** Where an operator is at work, which may make Secrets that its spec does not name. */
const busyNamespaces = perObject(
  ({ nodes }: Graph) =>
    new Set(
      nodes.flatMap(({ target, indexed, flux }) =>
        indexed && !flux && isCustomResource(target) && !saysReady(indexed.object) ? target.namespace : [],
      ),
    ),
);

function leadTo(graph: Graph, node: GraphNode, to: Target, pod: KubeObject, clock: Clock): Lead {
  const limit = timeLimitOf(node);
  const created = time(pod.metadata.creationTimestamp) ?? 0;
  const applied = graph.ownership.listedBy(to.id)?.flux.ready;
  const made = latest(madeAt(graph.index, to), applied?.status === 'True' ? applied.since : undefined) ?? 0;
  const isJustMade = made > created && !clock.hasPassed(made + GRACE.kubeletRetry);
  const grace = busyNamespaces(graph).has(to.namespace) ? GRACE.passing : GRACE.toAppear;
  const gaveUp = !isJustMade && (limit.gaveUp || clock.hasPassed(created + grace));
  return { to, hold: { is: 'not-found', reason: 'a Pod cannot start without it', ...limit, gaveUp } };
}

/** A Pod that cannot be configured or mounted leads to the Secret or ConfigMap that it lacks. */
export const podConfig: Tracer = {
  trace(node, graph, clock) {
    const { indexed, target } = node;
    const { index, now } = graph;
    if (!indexed || !(isWorkload(target) || isPod(target)) || polledHealth(indexed, now).status === 'Current')
      return undefined;
    const pods = index.podsOf(indexed).map(({ object }) => object);
    const troubles = podTroubles(indexed.object, pods);
    const [trouble] = troubles.filter(({ is, pod }) => is === 'config' || (is === 'not-ready' && isMounting(pod)));
    // A bad image is a fault of the workload's own, which no Secret fixes.
    if (!trouble || troubles[0]?.is === 'image-pull') return undefined;

    const complaints = complaintsOf(index, trouble);
    const missing = complaints
      .flatMap((words) => missingConfigs(words, target.namespace))
      .filter(({ id }) => !index.get(id));
    const incomplete = complaints.flatMap((words) => incompleteConfig(words, target.namespace) ?? []);
    const pod = refOf(trouble.pod);
    return {
      reads: {
        kinds: [...missing, ...incomplete.flatMap(makerKinds)],
        podsOf: missing.length ? [indexed] : [],
        eventsOf: trouble.is === 'config' ? [] : [targetOf(pod, pod.namespace, pod.name)],
      },
      behind: [
        ...missing.map((to) => leadTo(graph, node, to, trouble.pod, clock)),
        ...incomplete.flatMap((made) => unreadyMakers(graph, node, made)),
      ],
    };
  },

  /** A hook or an operator often makes it a moment after the Pod. */
  status({ incoming }, { state, since }) {
    const isDue = incoming.some((edge) => edge.hold && (edge.hold.gaveUp || tracerOf(edge) !== podConfig));
    return state === 'missing' && !isDue ? { state: 'progressing', message: 'Not there yet', since } : undefined;
  },

  explain(node, graph) {
    const users = blockingEdgesTo(node).map(({ from }) => fullName(from));
    return {
      summary: say`${fullName(node)} does not exist yet, and is needed by the Pods of ${listed(users, 2)}.`,
      outlook: 'self-heals',
      evidence: waitingPodEvidence(graph, node),
      fix: [{ text: say`This clears by itself if it is still being created. If not:` }, ...createInput(graph, node)],
      next: { event: 'timeout', at: soonestTimeout(node) },
    };
  },
};
