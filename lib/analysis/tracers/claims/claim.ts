import { saysNotFound } from '../../../flux/messages/errors';
import { WORKLOAD_KINDS } from '../../../kube/group-kind';
import { saysClaimsUnbound } from '../../../kube/health/scheduling';
import { targetOf } from '../../../kube/ref';
import { CLAIM, claimsOfPod, classNameOf, hasClaims, isClaim, STORAGE_CLASS, usesClaim } from '../../../kube/storage';
import type { Graph, GraphNode } from '../../graph/graph';
import { kindsIn } from '../../graph/reads';
import { Clock } from '../../index/clock';
import type { IndexedObject } from '../../index/indexed-object';
import type { Lead, Trace, Tracer } from '../tracer';
import { holdBehind, isAwaited, isUnhealthyWorkload, unreadyPodsOf } from '../workloads';
import { classOf, consumersOf, faultOf, isPending, isStuck, schedulerMessage } from './claim-fault';
import { explainAbsentClaim, explainAbsentClass, explainClaim, MESSAGES } from './claim-words';

function leadsTo(graph: Graph, node: GraphNode, claim: IndexedObject, clock: Clock): Lead[] {
  const to = claim.target;
  if (claim.object.metadata.deletionTimestamp) return [{ to, hold: holdBehind(node, 'it is being deleted') }];
  const fault = faultOf(graph, claim);
  if (!fault || fault.is === 'consumer-unscheduled' || fault.is === 'no-consumer') return [];
  const isUnbound = isPending(claim.object);
  // While it is normal work, it matters only to those who wait.
  if (!isStuck(graph, node, claim, fault, clock) && !(isUnbound && isAwaited(node))) return [];
  return [{ to, hold: holdBehind(node, isUnbound ? 'it is not bound' : 'its volume cannot be used') }];
}

function behindWorkload(graph: Graph, node: GraphNode, workload: IndexedObject, clock: Clock): Trace | undefined {
  const { index } = graph;
  const { namespace } = workload.target;
  const pods = unreadyPodsOf(graph, workload).filter(
    ({ object }) => isPending(object) && !object.metadata.deletionTimestamp && claimsOfPod(object).length,
  );
  const goesByTemplate = hasClaims(workload.object) && !index.podsOf(workload).length;
  if (!pods.length && !goesByTemplate) return undefined;

  const claims = new Set(
    index
      .inNamespace(CLAIM, namespace)
      .filter(({ target, object }) => goesByTemplate && isPending(object) && usesClaim(workload.object, target.name)),
  );
  const unread: Lead[] = [];
  for (const { object } of pods) {
    const message = schedulerMessage(object);
    const names = claimsOfPod(object);
    for (const name of names) {
      const to = targetOf(CLAIM, namespace, name);
      const claim = index.get(to.id);
      if (claim) claims.add(claim);
      else if (saysNotFound(message, CLAIM.kind, name))
        unread.push({ to, hold: holdBehind(node, 'it does not exist', 'not-found') });
      else if (saysClaimsUnbound(message) && names.length === 1 && graph.find(to.id))
        unread.push({ to, hold: holdBehind(node, 'it is not bound') });
    }
  }
  return {
    reads: {
      kinds: [...kindsIn(namespace, CLAIM), ...kindsIn('', STORAGE_CLASS)],
      eventsOf: [...[...claims].filter(({ object }) => isPending(object)), ...pods.slice(0, 1)].map(
        ({ target }) => target,
      ),
    },
    behind: [...unread, ...[...claims].flatMap((claim) => leadsTo(graph, node, claim, clock))],
  };
}

const sharesClass = ({ index }: Graph, claim: IndexedObject) =>
  index
    .ofKind(CLAIM)
    .some(
      (other) => other !== claim && isPending(other.object) && classNameOf(other.object) === classNameOf(claim.object),
    );

function behindClaim(graph: Graph, node: GraphNode, claim: IndexedObject, clock: Clock): Trace {
  const { target } = claim;
  const reads = {
    kinds: [...kindsIn('', STORAGE_CLASS), ...kindsIn(target.namespace, ...WORKLOAD_KINDS)],
    eventsOf: [target],
  };
  const fault = faultOf(graph, claim);
  if (!fault || !isAwaited(node)) return { reads };
  if (fault.is === 'consumer-unscheduled') {
    const hold = holdBehind(node, 'the claim is bound only once its Pod is scheduled');
    return { reads, behind: consumersOf(graph, claim).map(({ target: to }) => ({ to, hold })) };
  }
  const to = isStuck(graph, node, claim, fault, clock) && fault.is === 'class-missing' && classOf(claim);
  // Several claims that lack one class are one fault.
  return to && sharesClass(graph, claim)
    ? { reads, behind: [{ to, hold: holdBehind(node, 'it does not exist', 'not-found') }] }
    : { reads };
}

/** A Pod that cannot be scheduled or mounted leads to its claim, and the claim to its StorageClass or its first consumer. */
export const claim: Tracer = {
  trace(node, graph, clock) {
    const { indexed, target } = node;
    if (!indexed) return undefined;
    if (isClaim(target)) return isPending(indexed.object) ? behindClaim(graph, node, indexed, clock) : undefined;
    return isUnhealthyWorkload(graph, indexed) ? behindWorkload(graph, node, indexed, clock) : undefined;
  },

  judges: (node) => isClaim(node.target) && !!node.indexed && isAwaited(node),

  status(node, usual, graph) {
    const { indexed, target, id, incoming } = node;
    if (!indexed) {
      const isAbsent = usual.state === 'missing' || incoming.some(({ hold }) => hold?.is === 'not-found');
      // One that Flux applied only has to be applied again.
      if (!isAbsent || usual.state === 'progressing' || graph.ownership.listedBy(id)) return undefined;
      return { state: 'missing', message: 'Does not exist' };
    }
    const fault = isClaim(target) && faultOf(graph, indexed);
    if (!fault) return undefined;
    const state = isStuck(graph, node, indexed, fault, new Clock(graph.now)) ? 'failed' : 'progressing';
    return { state, message: MESSAGES[fault.is], since: usual.since };
  },

  explain(node, graph) {
    const fault = node.indexed && faultOf(graph, node.indexed);
    if (node.indexed && fault) return explainClaim(graph, node, node.indexed, fault);
    return (isClaim(node.target) ? explainAbsentClaim : explainAbsentClass)(graph, node);
  },
};
