import { quote, say, type Sentence } from '../../base/sentence';
import { kubectl } from '../../flux/commands';
import { quoted } from '../../flux/messages/tidy';
import { conditionsOf } from '../../kube/conditions';
import { at } from '../../kube/fields';
import { isPod, isWorkload } from '../../kube/group-kind';
import type { Health } from '../../kube/health/health';
import type { PodTrouble } from '../../kube/health/pods';
import { idOfObject } from '../../kube/ref';
import type { Evidence, FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import { hasEndedBadly } from '../states/resources';
import { evidence, type Explanation, NOTHING_TO_DO, run } from '../words/explanation';
import { expressionEvidence, resetSteps, roleOf, soonestTimeout, waitersWords, warningsOf } from '../words/waiters';
import { repair } from './workload-repair';

function podEvidence(
  node: ResolvedNode,
  { pod, container, reason, message, image, lastExit, is }: PodTrouble,
): Evidence {
  const what = container
    ? `container ${container} is ${reason === 'not ready' ? 'running but not ready' : `in ${reason}`}`
    : reason;
  const details = [
    what,
    is === 'image-pull' && !message.includes(image) ? `image ${image}` : '',
    message,
    lastExit && `last exit: ${lastExit}`,
  ];
  return evidence('pod', node, say`Pod ${quoted(node, `${pod.metadata.name}: ${details.filter(Boolean).join('; ')}`)}`);
}

function faultOf(node: ResolvedNode, health: Health, trouble: PodTrouble | undefined): Sentence {
  const container = quote(node.id, trouble?.container ?? '');
  switch (trouble?.is) {
    case 'image-pull':
      return say`cannot pull image ${quote(node.id, trouble.image)}`;
    case 'crash-loop':
      return say`keeps crashing: container ${container} is in CrashLoopBackOff${trouble.lastExit.startsWith('OOMKilled') ? ', out of memory' : ''}`;
    case 'config':
      return say`cannot start container ${container}: ${quoted({ id: idOfObject(trouble.pod) }, trouble.message || trouble.reason)}`;
    case 'unschedulable':
      return say`has a Pod that no node can take: ${quoted({ id: idOfObject(trouble.pod) }, trouble.message.split(/\.? preemption: /)[0] || trouble.reason)}`;
  }
  const words = quoted(node, health.message);
  if (health.status === 'Failed' || (node.indexed && hasEndedBadly(node.indexed))) return say`has failed: ${words}`;
  if (node.state === 'failed') return say`did not become ready in time: ${words}`;
  return node.target.group === 'apps' ? say`is still rolling out: ${words}` : say`is not ready yet: ${words}`;
}

const MAY_PASS: FixStep = { text: say`This passes if what it lacks is on its way. If not:` };

/** Something that is not Flux's own, and is not healthy. `since` is when that began. */
export function explainUnhealthy(
  graph: ResolvedGraph,
  node: ResolvedNode,
  health: Health,
  troubles: readonly PodTrouble[],
  since: number | undefined,
): Explanation {
  const [trouble] = troubles;
  const timeoutAt = soonestTimeout(node);
  const untimedUntil = timeoutAt === undefined && since !== undefined ? since + GRACE.passing : undefined;
  const untimedTooLong = untimedUntil !== undefined && untimedUntil <= graph.now;
  const isPaused = at(node.indexed?.object.spec, 'paused') === true;
  const clears = node.state !== 'failed' && !untimedTooLong && !isPaused;
  const cannotCreatePods =
    node.indexed &&
    conditionsOf(node.indexed.object).find(({ type, status }) => type === 'ReplicaFailure' && status === 'True');
  const fault = isPaused
    ? say`is paused in the middle of a rollout`
    : cannotCreatePods
      ? say`cannot create its Pods: ${quoted(node, cannotCreatePods.message)}`
      : faultOf(node, health, trouble);
  const isDoubtful = !!cannotCreatePods || trouble?.is === 'config' || trouble?.is === 'unschedulable';
  const watch = run(
    say`To follow it:`,
    node.target.group === 'apps' ? kubectl('rollout status', node.target) : kubectl('get', node.target, '--watch'),
    node,
  );
  const mend = isPaused
    ? run(say`Resume the rollout:`, kubectl('rollout resume', node.target), node)
    : repair(node, trouble);
  return {
    summary: say`${fullName(node)}${roleOf(node)} ${fault}.`,
    outlook: clears ? 'self-heals' : 'needs-action',
    evidence: [
      ...troubles.slice(0, 2).map((each) => podEvidence(node, each)),
      ...(trouble && isWorkload(node.target)
        ? [evidence('status', node, say`Its status: ${quoted(node, health.message)}`)]
        : []),
      ...expressionEvidence(node),
      ...warningsOf(graph, node),
      ...(trouble && !isPod(node.target) ? warningsOf(graph, node, idOfObject(trouble.pod)) : []),
      ...waitersWords(node),
    ],
    fix: clears ? (isDoubtful ? [MAY_PASS, mend] : [NOTHING_TO_DO, watch]) : [mend, ...resetSteps(node)],
    next: clears ? { event: 'timeout', at: timeoutAt } : undefined,
    changesAt: [untimedUntil],
  };
}
