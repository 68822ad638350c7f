import { latest } from '../../base/duration';
import { tidy } from '../../flux/messages/tidy';
import { at, records, time } from '../../kube/fields';
import { isCustomResource, isWorkload } from '../../kube/group-kind';
import { type Health, inProgress } from '../../kube/health/health';
import { generationLag } from '../../kube/health/kstatus';
import { ownPhaseOf } from '../../kube/health/own-phase';
import { podRefusalOf } from '../../kube/health/pod-creation';
import { isBackOff, type PodTrouble, podTroubles } from '../../kube/health/pods';
import { judgementOf } from '../graph/edge-facts';
import { earliestWait, type Graph, type GraphNode } from '../graph/graph';
import { DECLARED, type NodeStatus, PLAIN } from '../graph/node-status';
import { isDeclared } from '../index/index-cluster';
import { type IndexedObject, polledHealth } from '../index/indexed-object';

const capitalised = (words: string) =>
  /^(status|spec|metadata)\b/.test(words) ? words : words.charAt(0).toUpperCase() + words.slice(1);

const TROUBLES: Readonly<Partial<Record<PodTrouble['is'], (trouble: PodTrouble) => string>>> = {
  'image-pull': ({ image }) => `Cannot pull ${image}`,
  'crash-loop': ({ container }) => `Container ${container} keeps crashing`,
  config: ({ container }) => `Container ${container} cannot be created`,
  unschedulable: () => 'A Pod cannot be scheduled',
};

/** As the waiter that it holds up judges it; else as any waiter does; else by plain kstatus. */
function healthOf(graph: Graph, { incoming }: GraphNode, indexed: IndexedObject): Health {
  const holding = incoming.find(({ hold, type }) => hold && (type === 'healthCheck' || type === 'dependsOn'));
  if (holding)
    return (
      judgementOf(holding)?.health ??
      inProgress(holding.hold?.is === 'expression' ? 'it does not meet a readyExpr' : 'Flux has not found it healthy')
    );
  const byExpressions = incoming.map(judgementOf).find((judgement) => judgement?.readings?.length && judgement.health);
  return byExpressions?.health ?? polledHealth(indexed, graph.now);
}

/** kstatus passes what it cannot read. Showing that as ready would be the same false green. */
function byOwnPhase({ object }: IndexedObject, since: number | undefined): NodeStatus | undefined {
  const phase = ownPhaseOf(object);
  if (!phase?.value) return phase && { state: 'progressing', message: 'Has no status yet', why: PLAIN, since };
  const state = phase.reads === 'good' ? 'ready' : phase.reads === 'bad' ? 'failed' : 'progressing';
  return { state, message: capitalised(`${phase.path} is ${tidy(phase.value)}`), why: PLAIN, since };
}

/** An expression without a `failed` goes on waiting for a run that is over. */
export function hasEndedBadly({ target, object }: IndexedObject): boolean {
  const phase = isCustomResource(target) && !generationLag(object) ? ownPhaseOf(object) : undefined;
  return !!phase?.certain && phase.reads === 'bad';
}

/** A rollout moves only `lastUpdateTime`. Of an object without conditions, all that is known is when the wait for it began. */
function lastChangeOf({ incoming }: GraphNode, { object }: IndexedObject): number | undefined {
  const changes = records(at(object.status, 'conditions')).map((entry) =>
    time(entry.lastUpdateTime ?? entry.lastTransitionTime),
  );
  return latest(time(object.metadata.creationTimestamp), ...(changes.length ? changes : [earliestWait(incoming)]));
}

/** The status of an object that is not Flux's own. */
export function resourceStatus(graph: Graph, node: GraphNode, indexed: IndexedObject): NodeStatus {
  const { object, target } = indexed;
  if (isDeclared(graph.index, object)) return DECLARED;
  const deleted = time(object.metadata.deletionTimestamp);
  if (deleted !== undefined) return { state: 'terminating', message: 'Being deleted', why: PLAIN, since: deleted };
  const health = healthOf(graph, node, indexed);
  const since = lastChangeOf(node, indexed);
  if (health.status === 'Current') {
    const byPhase = health.vacuous && isCustomResource(target) ? byOwnPhase(indexed, since) : undefined;
    return (
      byPhase ?? {
        state: 'ready',
        message: health.vacuous ? 'Exists' : capitalised(tidy(health.message)),
        why: PLAIN,
        since,
      }
    );
  }
  const pods = graph.index.podsOf(indexed).map((pod) => pod.object);
  const troubles = podTroubles(object, pods);
  const refusal = isWorkload(target) ? podRefusalOf(object, graph.index.eventsOf(node.id), pods) : undefined;
  const [worst] = troubles;
  const hopeless =
    health.status === 'Failed' ||
    hasEndedBadly(indexed) ||
    troubles.some(isBackOff) ||
    !!refusal?.isPermanent ||
    node.incoming.some(({ hold }) => hold?.gaveUp);
  return {
    state: hopeless ? 'failed' : 'progressing',
    message:
      (worst && TROUBLES[worst.is]?.(worst)) ??
      (refusal && 'Cannot create its Pods') ??
      capitalised(tidy(health.message)),
    why: { is: 'unhealthy', health, troubles, refusal },
    since,
  };
}
