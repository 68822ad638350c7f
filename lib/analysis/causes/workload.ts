import { kubectl } from '../../flux/commands';
import { conditionsOf } from '../../kube/conditions';
import { at } from '../../kube/fields';
import { isWorkload } from '../../flux/kinds';
import { idOfObject } from '../../kube/ref';
import type { Health } from '../../kube/health/health';
import type { PodTrouble } from '../../kube/health/pods';
import type { Draft } from '../tracers/graph-builder';
import { hasEndedBadly } from '../states/resources';
import { waitsOn, type Vertex } from '../graph/graph';
import { GRACE } from '../index/grace-periods';
import type { Evidence, FixStep } from '../../report/report';
import { quote, say, type Sentence } from '../../report/sentence';
import { fullName } from '../../report/words';
import { expressionEvidence, resetSteps, soonestTimeout, waitersWords, warningsOf, whereDeclared } from './common';
import { evidence, NOTHING_TO_DO, quoted, run, type Explanation } from './explanation';
import { repair } from './workload-repair';

function podEvidence(vertex: Vertex, { pod, container, reason, message, image, lastExit, is }: PodTrouble): Evidence {
  const what = container
    ? `container ${container} is ${reason === 'not ready' ? 'running but not ready' : `in ${reason}`}`
    : reason;
  const details = [
    what,
    is === 'image-pull' && !message.includes(image) ? `image ${image}` : '',
    message,
    lastExit && `last exit: ${lastExit}`,
  ];
  return evidence(
    'pod',
    vertex,
    say`Pod ${quoted(vertex, `${pod.metadata.name}: ${details.filter(Boolean).join('; ')}`)}`,
  );
}

/** Why others need it, where no spec says so. */
export function roleOf(vertex: Vertex): Sentence {
  const link = waitsOn(vertex).find(({ needs }) => needs);
  if (link?.needs?.is === 'webhook') return say`, which serves webhook ${quote(link.from.id, link.needs.name)},`;
  return link?.needs?.is === 'operator'
    ? say`, the operator for ${quote(link.from.id, link.needs.name)} resources,`
    : [];
}

function faultOf(vertex: Vertex, health: Health, trouble: PodTrouble | undefined): Sentence {
  const container = quote(vertex.id, trouble?.container ?? '');
  switch (trouble?.is) {
    case 'image-pull':
      return say`cannot pull image ${quote(vertex.id, trouble.image)}`;
    case 'crash-loop':
      return say`keeps crashing: container ${container} is in CrashLoopBackOff${trouble.lastExit.startsWith('OOMKilled') ? ', out of memory' : ''}`;
    case 'config':
      return say`cannot start container ${container}: ${quoted({ id: idOfObject(trouble.pod) }, trouble.message || trouble.reason)}`;
    case 'unschedulable':
      return say`has a Pod that no node can take: ${quoted({ id: idOfObject(trouble.pod) }, trouble.message.split(/\.? preemption: /)[0] || trouble.reason)}`;
  }
  const words = quoted(vertex, health.message);
  if (health.status === 'Failed' || (vertex.known && hasEndedBadly(vertex.known))) return say`has failed: ${words}`;
  if (vertex.state === 'failed') return say`did not become ready in time: ${words}`;
  return vertex.target.group === 'apps' ? say`is still rolling out: ${words}` : say`is not ready yet: ${words}`;
}

const MAY_PASS: FixStep = { text: say`This passes if what it lacks is on its way. If not:` };

/** Something that is not Flux's own, and is not healthy. `since` is when that began. */
export function explainUnhealthy(
  draft: Draft,
  vertex: Vertex,
  health: Health,
  troubles: readonly PodTrouble[],
  since: number | undefined,
): Explanation {
  const [trouble] = troubles;
  const timeoutAt = soonestTimeout(vertex);
  const untimedTooLong = timeoutAt === undefined && since !== undefined && draft.hasPassed(since + GRACE.passing);
  const isPaused = at(vertex.known?.object.spec, 'paused') === true;
  const clears = vertex.state !== 'failed' && !untimedTooLong && !isPaused;
  const cannotCreatePods =
    vertex.known &&
    conditionsOf(vertex.known.object).find(({ type, status }) => type === 'ReplicaFailure' && status === 'True');
  const fault = isPaused
    ? say`is paused in the middle of a rollout`
    : cannotCreatePods
      ? say`cannot create its Pods: ${quoted(vertex, cannotCreatePods.message)}`
      : faultOf(vertex, health, trouble);
  const isDoubtful = !!cannotCreatePods || trouble?.is === 'config' || trouble?.is === 'unschedulable';
  const watch = run(
    say`To follow it:`,
    vertex.target.group === 'apps'
      ? kubectl('rollout status', vertex.target)
      : kubectl('get', vertex.target, '--watch'),
    vertex,
  );
  const mend = isPaused
    ? run(say`Resume the rollout:`, kubectl('rollout resume', vertex.target), vertex)
    : repair(vertex, trouble);
  return {
    summary: say`${fullName(vertex)}${roleOf(vertex)} ${fault}.`,
    outlook: clears ? 'self-heals' : 'needs-action',
    evidence: [
      ...troubles.slice(0, 2).map((each) => podEvidence(vertex, each)),
      ...(trouble && isWorkload(vertex.target)
        ? [evidence('status', vertex, say`Its status: ${quoted(vertex, health.message)}`)]
        : []),
      ...expressionEvidence(vertex),
      ...warningsOf(draft, vertex),
      ...(trouble && vertex.target.kind !== 'Pod' ? warningsOf(draft, vertex, idOfObject(trouble.pod)) : []),
      ...waitersWords(vertex),
    ],
    fix: clears ? (isDoubtful ? [MAY_PASS, mend] : [NOTHING_TO_DO, watch]) : [mend, ...resetSteps(vertex)],
    next: clears ? { event: 'timeout', at: timeoutAt } : undefined,
  };
}

/** kstatus passes it, and yet a webhook has nobody behind it. */
export function explainNotServing(vertex: Vertex): Explanation {
  const isService = vertex.target.kind === 'Service';
  const fault =
    vertex.state === 'unknown'
      ? 'does not answer, and Holdup cannot see the workload behind it'
      : isService
        ? 'selects no workload that answers'
        : at(vertex.known?.object.spec, 'replicas') === 0
          ? 'is scaled to zero'
          : 'has no ready Pod';
  const advice = say`Bring the webhook's server back${whereDeclared(vertex)} or, if it was removed on purpose, delete its webhook configuration too:`;
  return {
    summary: say`${fullName(vertex)}${roleOf(vertex)} ${fault}.`,
    outlook: 'needs-action',
    evidence: waitersWords(vertex),
    fix: [
      run(advice, 'kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations'),
      ...resetSteps(vertex),
    ],
  };
}
