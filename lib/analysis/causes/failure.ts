import { spokenTime } from '../../base/duration';
import { quote, say, type Sentence } from '../../base/sentence';
import { reconcileCommand, resetCommand, sourceFlags } from '../../flux/commands';
import type { Failure } from '../../flux/failure';
import { revisionOf } from '../../flux/flux-object';
import { diagnose } from '../../flux/messages/diagnosis';
import { isTransient } from '../../flux/messages/errors';
import { quoted } from '../../flux/messages/tidy';
import { briefRevision } from '../../flux/revision';
import { conditionNamed, trueCondition } from '../../kube/conditions';
import type { Evidence, FixStep } from '../../report/report';
import { fullName } from '../../report/words';
import { blockingEdgesTo, type FluxNode, type ResolvedGraph } from '../graph/graph';
import { GRACE, notBeforeCreation } from '../index/grace-periods';
import { adviceOf, evidence, type Explanation, NOTHING_TO_DO, run } from '../words/explanation';
import { waitersWords } from '../words/waiters';
import { lostPodsOf } from './lost-pods';

/** When a missed retry starts to suggest that the controller is down. */
const retryOverdueAt = ({ flux, progress }: FluxNode, retryAt: number | undefined) =>
  retryAt === undefined || progress?.atWork
    ? undefined
    : Math.max(retryAt, (notBeforeCreation(flux) ?? 0) + flux.retryInterval) + GRACE.queue;

function evidenceOf({ now }: ResolvedGraph, node: FluxNode, failure: Failure, retryAt: number | undefined): Evidence[] {
  const { flux } = node;
  const stalled = trueCondition(flux.conditions, 'Stalled');
  const remediated = conditionNamed(flux.conditions, 'Remediated');
  const isOverdue = retryAt !== undefined && (retryOverdueAt(node, retryAt) ?? Infinity) <= now;
  const notes: (Sentence | false | undefined)[] = [
    say`${quoted(node, `${failure.reason}: ${failure.message}`)}`,
    stalled && stalled.message !== failure.message && say`${quoted(node, `Stalled: ${stalled.message}`)}`,
    remediated?.status === 'False' &&
      remediated.message !== failure.message &&
      say`${quoted(node, `${remediated.reason}: ${remediated.message}`)}`,
    flux.artifact !== undefined &&
      say`It still serves the old artifact ${quote(node.id, briefRevision(flux.artifact))}, ${blockingEdgesTo(node).length ? 'which is not enough for the objects that wait for it' : 'so its consumers stay Ready but get no updates'}`,
    isOverdue &&
      say`Its retry was due at ${spokenTime(retryAt)} and has not happened, so its controller may be down as well`,
  ];
  return notes.flatMap((note) => (note ? [evidence('status', node, note)] : []));
}

function tryAgain(node: FluxNode, failure: Failure): FixStep {
  const { flux } = node;
  if (flux.rules.commands.resets && failure.final) {
    return run(
      say`Flux has stopped retrying it. A change to its chart or values restarts it. After any other fix, run:`,
      resetCommand(flux),
      node,
    );
  }

  return run(say`To retry at once after the fix, run:`, reconcileCommand(flux, ...sourceFlags(flux)), node);
}

/** A Flux object that has failed by its own fault. `since` is when that began. */
export function explainFailure(
  graph: ResolvedGraph,
  node: FluxNode,
  failure: Failure,
  recovered: boolean,
  since: number | undefined,
): Explanation {
  const { flux } = node;
  const retryAt = flux.rules.progress.retryAt?.(flux, failure);
  const found = evidenceOf(graph, node, failure, retryAt);
  if (recovered) {
    const restart = flux.rules.commands.resets ? resetCommand(flux) : reconcileCommand(flux);
    return {
      summary: say`${fullName(node)} has given up and will not try again, though what it was waiting for is fine now.`,
      outlook: 'needs-action',
      evidence: found,
      fix: [run(say`Start it again:`, restart, node)],
    };
  }
  const lost = lostPodsOf(graph, node, failure);
  if (lost) {
    const fate = failure.remedy ? `was ${failure.remedy}` : 'has failed';
    return {
      summary: say`${fullName(node)} ${fate} because ${lost.fault}.`,
      outlook: 'needs-action',
      evidence: [...lost.evidence, ...found],
      fix: [{ text: lost.advice }, ...(failure.final ? [tryAgain(node, failure)] : [])],
    };
  }
  const diagnosis = diagnose(flux, failure, (kind) => graph.index.isNamespaced(kind));
  const { fault, advice, retry } = diagnosis;
  const mayPass = !!revisionOf(flux) && !failure.final && !failure.remedy && isTransient(failure.message);
  const passesUntil = mayPass && since !== undefined ? since + GRACE.passing : undefined;
  const passes = passesUntil !== undefined && passesUntil > graph.now;
  // Whether a newer index has what a chart lacks shows only once it has been fetched.
  const doubtful = passes ? blockingEdgesTo(node).find(({ from }) => from.progress?.failure?.final)?.from : undefined;
  const doubt = doubtful && say`${fullName(doubtful)} has an error of its own, which may remain after this one clears`;
  return {
    summary: say`${fullName(node)} ${failure.remedy ? `was ${failure.remedy} because it ` : ''}${fault}.`,
    outlook: passes ? 'self-heals' : 'needs-action',
    unconfirmed: !!doubt,
    evidence: doubt ? [...found, evidence('analysis', node, doubt), ...waitersWords(node)] : found,
    fix: passes
      ? [NOTHING_TO_DO, { text: say`Errors of this kind are usually temporary. If this one persists: ${advice}` }]
      : [adviceOf(diagnosis), ...(retry === false ? [] : [tryAgain(node, failure)])],
    next: { event: 'retry', at: retryAt },
    changesAt: [passesUntil, retryOverdueAt(node, retryAt)],
  };
}
