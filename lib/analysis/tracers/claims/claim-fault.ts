import { latest } from '../../../base/duration';
import { reachable } from '../../../base/traverse';
import { isApplier, revisionOf } from '../../../flux/flux-object';
import { conditionsOf, falseCondition } from '../../../kube/conditions';
import type { ClusterEvent } from '../../../kube/events';
import { at, text, time } from '../../../kube/fields';
import { core, WORKLOAD_KINDS } from '../../../kube/group-kind';
import { saysNoVolumeFits, saysVolumeOutOfReach, schedulingFault } from '../../../kube/health/scheduling';
import type { KubeObject } from '../../../kube/object';
import { type Target, targetOf } from '../../../kube/ref';
import {
  bindsLate,
  claimsOfPod,
  classNameOf,
  hasSelectedNode,
  isDefaultClass,
  provisionsNothing,
  saysBindsLate,
  saysClassNotFound,
  saysMountFailed,
  saysPodAwaited,
  saysProvisioningFailed,
  saysStillProvisioning,
  STORAGE_CLASS,
  usesClaim,
} from '../../../kube/storage';
import type { Graph, GraphNode } from '../../graph/graph';
import type { Clock } from '../../index/clock';
import { GRACE } from '../../index/grace-periods';
import type { IndexedObject } from '../../index/indexed-object';
import { nearMisses } from '../../index/near-misses';
import { isUnhealthyWorkload, unreadyPodsOf, wasGivenUp } from '../workloads';

/** Why a claim is not bound, or is of no use to its Pod. */
export interface ClaimFault {
  readonly is:
    | 'class-missing'
    | 'no-default-class'
    | 'no-volume'
    | 'provisioner-fails'
    | 'provisioner-silent'
    | 'no-consumer'
    | 'consumer-unscheduled'
    | 'lost'
    | 'out-of-reach'
    | 'not-mounted';
  /** The Event that reports it. */
  readonly event?: ClusterEvent;
  /** When it began, where that is not the claim's creation. */
  readonly since?: number | undefined;
}

const createdAt = ({ object }: IndexedObject) => time(object.metadata.creationTimestamp);

export const schedulerMessage = (pod: KubeObject): string =>
  falseCondition(conditionsOf(pod), 'PodScheduled')?.message ?? '';

export const isPending = ({ status }: KubeObject): boolean => (at(status, 'phase') ?? 'Pending') === 'Pending';

export function classOf({ object }: IndexedObject): Target | undefined {
  const name = classNameOf(object);
  return name ? targetOf(STORAGE_CLASS, '', name) : undefined;
}

const pendingPodsOf = ({ index }: Graph, { target }: IndexedObject) =>
  index
    .inNamespace(core('Pod'), target.namespace)
    .filter(({ object }) => isPending(object) && !object.metadata.deletionTimestamp)
    .filter(({ object }) => claimsOfPod(object).includes(target.name));

/** The unhealthy workloads that use it. */
export const consumersOf = (graph: Graph, { target }: IndexedObject): IndexedObject[] =>
  WORKLOAD_KINDS.flatMap((kind) => graph.index.inNamespace(kind, target.namespace)).filter(
    (workload) =>
      isUnhealthyWorkload(graph, workload) &&
      (usesClaim(workload.object, target.name) ||
        unreadyPodsOf(graph, workload).some(({ object }) => claimsOfPod(object).includes(target.name))),
  );

function faultOfBound({ index }: Graph, claim: IndexedObject, pods: readonly IndexedObject[]): ClaimFault | undefined {
  const volume = text(at(claim.object.spec, 'volumeName'));
  for (const pod of pods) {
    const since = createdAt(pod);
    const message = schedulerMessage(pod.object);
    // The scheduler does not say which of several claims it means.
    if (saysVolumeOutOfReach(message) && claimsOfPod(pod.object).length === 1) return { is: 'out-of-reach', since };
    const events = index.eventsOf(pod.target.id);
    const event = events.find((each) => saysMountFailed(each, volume));
    const gotPast = ({ type, at: moment }: ClusterEvent) => type === 'Normal' && (moment ?? 0) > (event?.at ?? 0);
    if (event && !events.some(gotPast)) return { is: 'not-mounted', event, since };
  }
  return undefined;
}

function faultOfPending(graph: Graph, claim: IndexedObject, pods: readonly IndexedObject[]): ClaimFault | undefined {
  const { index } = graph;
  const { object, target } = claim;
  const events = index.eventsOf(target.id);
  const wanted = classOf(claim);
  if (at(object.spec, 'volumeName') || classNameOf(object) === '') return { is: 'no-volume' };
  if (!wanted) {
    const hasDefault = index.ofKind(STORAGE_CLASS).some((each) => isDefaultClass(each.object));
    // An old snapshot has no spec to tell by.
    return object.spec ? { is: hasDefault ? 'no-volume' : 'no-default-class' } : undefined;
  }

  const storageClass = index.get(wanted.id)?.object;
  const [newest] = events;
  if (!storageClass) {
    const isDenied = index.coverage.origin === 'dump' && newest;
    const isAbsent = (newest && saysClassNotFound(newest)) || (index.presenceOf(wanted) === 'absent' && !isDenied);
    if (isAbsent) return { is: 'class-missing' };
  }

  const messages = pods.map((pod) => schedulerMessage(pod.object)).filter(Boolean);
  const since = latest(createdAt(claim), ...pods.map(createdAt));
  // The scheduler looks at nothing else while a claim that binds at once is unbound.
  const isLate = storageClass
    ? bindsLate(storageClass)
    : (newest && saysBindsLate(newest)) || messages.some((message) => schedulingFault(message) !== 'storage');
  const event = events.find(saysProvisioningFailed);
  if (messages.some(saysNoVolumeFits)) return { is: 'no-volume', since };
  // A provisioner that fails may take back the scheduler's choice of a node.
  const isSentBack = event && messages.every((message) => schedulingFault(message) === 'storage');
  if (isLate && !hasSelectedNode(object) && !isSentBack) {
    const isUsed = pods.length || consumersOf(graph, claim).length || (newest && saysPodAwaited(newest));
    return { is: isUsed ? 'consumer-unscheduled' : 'no-consumer' };
  }
  if (storageClass && provisionsNothing(storageClass)) return { is: 'no-volume', since };
  if (event) return { is: 'provisioner-fails', event, since };
  return storageClass || newest ? { is: 'provisioner-silent', since } : undefined;
}

/** Undefined where nothing is wrong with it, or too little was read to tell. */
export function faultOf(graph: Graph, claim: IndexedObject): ClaimFault | undefined {
  if (claim.object.metadata.deletionTimestamp || !claim.object.status) return undefined;
  if (at(claim.object.status, 'phase') === 'Lost') return { is: 'lost' };
  return (isPending(claim.object) ? faultOfPending : faultOfBound)(graph, claim, pendingPodsOf(graph, claim));
}

/** Whether a first apply is on its way that does not itself wait for this node, and so may bring what it lacks. */
function mayComeWithFirstApply({ activeFlux }: Graph, node: GraphNode): boolean {
  const heldUp = reachable([node], ({ incoming, owner }) => [
    ...incoming.flatMap(({ hold, from }) => (hold ? from : [])),
    ...(owner ? [owner] : []),
  ]);
  return activeFlux.some(
    (other) =>
      isApplier(other.flux) &&
      !revisionOf(other.flux) &&
      !other.flux.suspended &&
      !other.progress?.failure &&
      (other.progress?.phase === 'running' || other.progress?.phase === 'untouched') &&
      !heldUp.has(other),
  );
}

function graceFor(graph: Graph, node: GraphNode, claim: IndexedObject, { is, event }: ClaimFault): number {
  const wanted = classOf(claim);
  switch (is) {
    case 'class-missing':
    case 'no-default-class':
      return !(wanted && nearMisses(graph, wanted).length) && mayComeWithFirstApply(graph, node)
        ? GRACE.passing
        : GRACE.sameApply;
    case 'no-consumer':
      return mayComeWithFirstApply(graph, node) ? GRACE.passing : GRACE.sameApply;
    case 'no-volume':
      return GRACE.binding;
    case 'provisioner-fails':
      return event && saysStillProvisioning(event) ? GRACE.volume : GRACE.binding;
    case 'lost':
    case 'out-of-reach':
      return 0;
    default:
      return GRACE.volume;
  }
}

/** Whether it has lasted longer than it does in normal work. `node` is the claim's, or that of a workload which needs it. */
export const isStuck = (
  graph: Graph,
  node: GraphNode,
  claim: IndexedObject,
  fault: ClaimFault,
  clock: Clock,
): boolean =>
  wasGivenUp(node) || clock.hasPassed((fault.since ?? createdAt(claim) ?? 0) + graceFor(graph, node, claim, fault));
