import { groupBy, perObject } from '../../base/collections';
import { say } from '../../base/sentence';
import { kubectl } from '../../kube/kubectl';
import { quoted } from '../../flux/messages/tidy';
import { isDaemonSet, isDeployment, isJob } from '../../kube/group-kind';
import { podTroubles } from '../../kube/health/pods';
import { schedulingFault } from '../../kube/health/scheduling';
import { NODE, nodeNameOf, outageOf, wasMarkedNotReady } from '../../kube/nodes';
import type { KubeObject } from '../../kube/object';
import { targetOf } from '../../kube/ref';
import { fullName, listed } from '../../report/words';
import { blockingEdgesTo, type Graph, type GraphNode } from '../graph/graph';
import { kindsIn } from '../graph/reads';
import type { Clock } from '../index/clock';
import { GRACE } from '../index/grace-periods';
import { evidence, run } from '../words/explanation';
import { resetSteps } from '../words/waiters';
import type { Tracer } from './tracer';
import { isAwaited, isUnhealthyWorkload, unreadyPodsOf } from './workloads';

const nodeNamed = (name: string) => targetOf(NODE, '', name);

function placedPodsOf(graph: Graph, { indexed }: GraphNode): KubeObject[] {
  if (!indexed || !isUnhealthyWorkload(graph, indexed)) return [];
  return unreadyPodsOf(graph, indexed)
    .map(({ object }) => object)
    .filter(nodeNameOf);
}

/** Where the Node could not be read, its Pods tell. */
function isOnDeadNode({ index }: Graph, pod: KubeObject): boolean {
  const target = nodeNamed(nodeNameOf(pod));
  const node = index.get(target.id);
  return node ? !!outageOf(node.object) : index.presenceOf(target) !== 'absent' && wasMarkedNotReady(pod);
}

/** The dead Nodes that account for all that is wrong with a workload. */
function deadNodesOf(graph: Graph, node: GraphNode): string[] {
  const stranded = placedPodsOf(graph, node).filter((pod) => isOnDeadNode(graph, pod));
  if (!node.indexed || !stranded.length) return [];
  const pods = graph.index.podsOf(node.indexed).map(({ object }) => object);
  const others = podTroubles(node.indexed.object, pods).filter(({ pod }) => !stranded.includes(pod));
  if (others.some(({ is }) => is !== 'unschedulable' && is !== 'not-ready')) return [];
  // These replace a Pod without waiting for it to go, so an evicted one matters only if the rest of the nodes have no room.
  const lacksRoom = others.some(
    ({ is, message }) => is === 'unschedulable' && /\btaint/.test(message) && schedulingFault(message) !== 'storage',
  );
  const replacesAtOnce = (isDeployment(node.target) || isJob(node.target)) && !lacksRoom;
  return [...new Set(stranded.filter((pod) => !(replacesAtOnce && pod.metadata.deletionTimestamp)).map(nodeNameOf))];
}

const strandedByNode = perObject((graph: Graph) =>
  groupBy(
    graph.active.flatMap((workload) => deadNodesOf(graph, workload).map((name) => ({ name, workload }))),
    ({ name }) => name,
  ),
);

/** A Node that is joining or restarting holds little but the Pods of DaemonSets, and not for long. */
function isFault(graph: Graph, name: string, clock: Clock): boolean {
  const workloads = (strandedByNode(graph).get(name) ?? [])
    .map(({ workload }) => workload)
    .filter(({ target }) => !isDaemonSet(target));
  const node = graph.index.get(nodeNamed(name).id);
  if (workloads.length > 1 || !node) return workloads.length > 1;
  return workloads.some(isAwaited) || clock.hasPassed((outageOf(node.object)?.since ?? 0) + GRACE.nodeRestart);
}

/** Workloads whose Pods are on a Node that is not ready lead to that Node. */
export const deadNode: Tracer = {
  trace(node, graph, clock) {
    if (!placedPodsOf(graph, node).length) return undefined;
    const hold = { is: 'not-ready', reason: 'its Pod is on that Node, which is not ready' } as const;
    const names = deadNodesOf(graph, node).filter((name) => isFault(graph, name, clock));
    return { reads: { kinds: kindsIn('', NODE) }, behind: names.map((name) => ({ to: nodeNamed(name), hold })) };
  },

  status({ indexed }) {
    const outage = indexed && outageOf(indexed.object);
    const message = outage?.status === 'Unknown' ? 'Has stopped reporting' : 'Is not ready';
    return outage && { state: 'failed', message, since: outage.since };
  },

  explain(node) {
    const outage = node.indexed && outageOf(node.indexed.object);
    const stranded = blockingEdgesTo(node).map(({ from }) => fullName(from));
    return {
      summary: say`${fullName(node)} ${outage?.status === 'Unknown' ? 'has stopped reporting' : 'is not ready'}, so its Pods are not ready either.`,
      outlook: 'needs-action',
      evidence: [
        evidence('status', node, say`${quoted(node, `${outage?.reason}: ${outage?.message}`)}`),
        evidence('analysis', node, say`It has Pods of ${listed(stranded)}`),
      ],
      fix: [
        run(say`Check the machine, its network and its kubelet:`, kubectl('describe', node.target), node),
        { text: say`If it is switched off for good, delete the Node, so that its Pods and volumes can move.` },
        ...resetSteps(node),
      ],
    };
  },

  role: () => say`whose Pods have stopped reporting`,
};
