import { quote, say, type Sentence } from '../../base/sentence';
import { controllerNameOf } from '../../flux/controller';
import { briefly, clipped, LONGEST_IN_SUMMARY, quoted } from '../../flux/messages/tidy';
import { at } from '../../kube/fields';
import { isDeployment, isPod, isWorkload } from '../../kube/group-kind';
import { isBackOff, isOfOldTemplate, type PodTrouble, runningInitContainer } from '../../kube/health/pods';
import { isServing } from '../../kube/health/workloads';
import { kubectl } from '../../kube/kubectl';
import { idOfObject, refOf } from '../../kube/ref';
import type { FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import type { Why } from '../graph/node-status';
import { GRACE } from '../index/grace-periods';
import { hasEndedBadly } from '../states/resources';
import { eventAbout, evidence, type Explanation, NOTHING_TO_DO, run } from '../words/explanation';
import { podEvidence, podFault, tellingEvent } from '../words/pods';
import {
  expressionEvidence,
  resetSteps,
  roleOf,
  soonestTimeout,
  waitersWords,
  warningsOf,
  whereDeclared,
} from '../words/waiters';
import { repair, repairByHand } from './workload-repair';

type Unhealthy = Extract<Why, { is: 'unhealthy' }>;

/** What is wrong, to follow the object's name, and what to do about it. */
interface Fault {
  readonly fault: Sentence;
  readonly fix: readonly FixStep[];
  /** `doubtful`: it passes only if something else turns up. `lasting`: it never passes by itself. */
  readonly prospect?: 'doubtful' | 'lasting';
}

/** For a Pod that shows no fault in its status, the words of what keeps it waiting. */
function whyNotReady({ index }: ResolvedGraph, node: ResolvedNode, { pod }: PodTrouble): Sentence | undefined {
  const subject = { id: idOfObject(pod) };
  const init = runningInitContainer(pod);
  if (init) return say`init container ${quote(node.id, init)} has not finished`;
  const event = tellingEvent(index.eventsOf(subject.id));
  return event && say`${briefly(eventAbout(refOf(pod)), event.message)}`;
}

function plainFault(
  graph: ResolvedGraph,
  node: ResolvedNode,
  { health, troubles: [trouble] }: Unhealthy,
  isLate: boolean,
): Sentence {
  const ofPod = trouble && podFault(node, trouble);
  if (ofPod) return ofPod;
  const words = briefly(node, health.message);
  if (health.status === 'Failed' || (node.indexed && hasEndedBadly(node.indexed))) return say`has failed: ${words}`;
  if (isLate) return say`did not become ready in time: ${(trouble && whyNotReady(graph, node, trouble)) ?? words}`;
  return node.target.group === 'apps' ? say`is still rolling out: ${words}` : say`is not ready yet: ${words}`;
}

function faultOf(graph: ResolvedGraph, node: ResolvedNode, why: Unhealthy, isLate: boolean): Fault {
  const { target, indexed } = node;
  const { refusal, troubles } = why;
  const [trouble] = troubles;
  if (at(indexed?.object.spec, 'paused') === true)
    return isDeployment(target)
      ? {
          fault: say`is paused in the middle of a rollout`,
          fix: [
            run(say`Find out why it was paused, then resume the rollout:`, kubectl('rollout resume', target), node),
          ],
          prospect: 'lasting',
        }
      : {
          fault: say`is paused, and is not ready`,
          fix: [{ text: say`Find out why it was paused, then set spec.paused to false${whereDeclared(node)}.` }],
          prospect: 'lasting',
        };
  if (refusal) {
    const advice = refusal.isPermanent
      ? say`Change its Pod template${whereDeclared(node)} to meet the policy, or ask the policy's owner for an exception:`
      : say`Provide what its Pods lack, such as quota or a ServiceAccount:`;
    const source = refusal.from === 'event' ? eventAbout(target) : node;
    return {
      fault: say`cannot create its Pods: ${quote(source.id, clipped(refusal.message))}`,
      fix: [run(advice, kubectl('describe', target), node)],
      prospect: 'doubtful',
    };
  }
  if (indexed && trouble && isBackOff(trouble) && isOfOldTemplate(indexed.object, trouble.pod)) {
    const pod = { id: idOfObject(trouble.pod) };
    return {
      fault: say`has a new template, but Kubernetes does not replace its broken Pod ${quote(pod.id, trouble.pod.metadata.name)}`,
      fix: [
        run(
          say`Delete that Pod, so that it is created from the new template. Its PersistentVolumeClaims are kept:`,
          kubectl('delete', refOf(trouble.pod)),
          node,
          pod,
        ),
      ],
    };
  }
  const isDoubtful = trouble?.is === 'config' || trouble?.is === 'unschedulable';
  return {
    fault: plainFault(graph, node, why, isLate),
    fix: repair(node, trouble),
    prospect: isDoubtful ? 'doubtful' : undefined,
  };
}

const MAY_PASS: FixStep = { text: say`This clears by itself if what it needs is still being created. If not:` };

/** Something that is not Flux's own, and is not healthy. `since` is when that began. */
export function explainUnhealthy(
  graph: ResolvedGraph,
  node: ResolvedNode,
  why: Unhealthy,
  since: number | undefined,
): Explanation {
  const { health, troubles } = why;
  const [trouble] = troubles;

  const timeoutAt = soonestTimeout(node);
  const controller = node.indexed && controllerNameOf(node.indexed.object) ? node.indexed.object : undefined;
  const grace = controller ? GRACE.controllerStart : GRACE.passing;
  // A waiter's long timeout is no reason to put up with a controller that is down.
  const isUntimed = timeoutAt === undefined || (!!controller && !isServing(controller));
  const untimedUntil = isUntimed && since !== undefined ? since + grace : undefined;
  const untimedTooLong = untimedUntil !== undefined && untimedUntil <= graph.now;
  const isLate = node.state === 'failed' || untimedTooLong;
  const { fault, fix, prospect } = faultOf(graph, node, why, isLate);
  const clears = !isLate && prospect !== 'lasting';
  const watch = run(
    say`To follow it:`,
    node.target.group === 'apps' ? kubectl('rollout status', node.target) : kubectl('get', node.target, '--watch'),
    node,
  );
  return {
    summary: say`${fullName(node)}${roleOf(node)} ${fault}.`,
    outlook: clears ? 'self-heals' : 'needs-action',
    evidence: [
      ...troubles.slice(0, 2).map((each) => podEvidence(node, each)),
      ...(trouble && isWorkload(node.target)
        ? [evidence('status', node, say`Its status: ${quoted(node, health.message)}`)]
        : []),
      ...(why.refusal?.from === 'condition'
        ? [evidence('status', node, say`${quoted(node, why.refusal.message)}`)]
        : []),
      ...(!trouble && health.message.length > LONGEST_IN_SUMMARY
        ? [evidence('status', node, say`${quoted(node, health.message)}`)]
        : []),
      ...expressionEvidence(node),
      ...warningsOf(graph, node),
      ...(trouble && !isPod(node.target) ? warningsOf(graph, node, idOfObject(trouble.pod)) : []),
      ...waitersWords(node),
    ],
    fix: clears
      ? prospect
        ? [MAY_PASS, ...fix.slice(0, 1)]
        : [NOTHING_TO_DO, watch]
      : [...fix, ...repairByHand(graph, node), ...resetSteps(node)],
    next: clears ? { event: 'timeout', at: timeoutAt } : undefined,
    changesAt: [untimedUntil],
  };
}
