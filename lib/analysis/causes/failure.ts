import { reconcileCommand, resetCommand } from '../../flux/commands';
import { conditionNamed, trueCondition } from '../../kube/conditions';
import { spokenTime } from '../../base/duration';
import type { Failure } from '../../flux/failure';
import { isTransient } from '../../flux/messages';
import { briefRevision } from '../../flux/revision';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex } from '../graph/graph';
import { retryOf, revisionOf } from '../states/flux-status';
import { GRACE, notBeforeCreation } from '../index/grace-periods';
import type { Evidence, FixStep } from '../../report/report';
import { quote, say, type Sentence } from '../../report/sentence';
import { fullName } from '../../report/words';
import { evidence, NOTHING_TO_DO, quoted, run, type Explanation } from './explanation';
import { diagnose } from './diagnose';

function evidenceOf(draft: Draft, vertex: FluxVertex, failure: Failure, retryAt: number | undefined): Evidence[] {
  const { flux } = vertex.known;
  const stalled = trueCondition(flux.conditions, 'Stalled');
  const remediated = conditionNamed(flux.conditions, 'Remediated');
  const isOverdue =
    retryAt !== undefined &&
    !vertex.progress?.atWork &&
    draft.hasPassed(Math.max(retryAt, (notBeforeCreation(flux) ?? 0) + flux.retryInterval) + GRACE.queue);
  const notes: (Sentence | false | undefined)[] = [
    say`${quoted(vertex, `${failure.reason}: ${failure.message}`)}`,
    stalled && stalled.message !== failure.message && say`${quoted(vertex, `Stalled: ${stalled.message}`)}`,
    remediated?.status === 'False' &&
      remediated.message !== failure.message &&
      say`${quoted(vertex, `${remediated.reason}: ${remediated.message}`)}`,
    flux.artifact !== undefined &&
      say`It still serves ${quote(vertex.id, briefRevision(flux.artifact))}, so what uses it stays Ready while nothing new arrives`,
    isOverdue &&
      say`Its retry was due at ${spokenTime(retryAt)} and has not come, so its controller may be down as well`,
  ];
  return notes.flatMap((note) => (note ? [evidence('status', vertex, note)] : []));
}

function tryAgain(vertex: FluxVertex, failure: Failure): FixStep {
  const { flux } = vertex.known;
  if (flux.kind === 'HelmRelease' && failure.final) {
    return run(
      say`It has stopped retrying. A change of chart or values starts it again; without one, run:`,
      resetCommand(flux),
      vertex,
    );
  }
  const withSource = flux.kind === 'Kustomization' || flux.kind === 'HelmRelease' ? ['--with-source'] : [];
  return run(say`Then, so as not to wait for Flux:`, reconcileCommand(flux, ...withSource), vertex);
}

/** A Flux object that has failed by its own fault. `since` is when that began. */
export function explainFailure(
  draft: Draft,
  vertex: FluxVertex,
  failure: Failure,
  recovered: boolean,
  since: number | undefined,
): Explanation {
  const { flux } = vertex.known;
  const retryAt = retryOf(flux, failure);
  const found = evidenceOf(draft, vertex, failure, retryAt);
  if (recovered) {
    const restart = flux.kind === 'HelmRelease' ? resetCommand(flux) : reconcileCommand(flux);
    return {
      summary: say`${fullName(vertex)} has given up and will not try again, though what it was waiting for is fine now.`,
      outlook: 'needs-action',
      evidence: found,
      fix: [run(say`Start it again:`, restart, vertex)],
    };
  }
  const { fault, advice } = diagnose(draft, vertex, failure);
  const hasWorked = !!revisionOf(flux);
  const passes =
    hasWorked &&
    !failure.final &&
    !failure.remedy &&
    isTransient(failure.message) &&
    since !== undefined &&
    !draft.hasPassed(since + GRACE.passing);
  return {
    summary: say`${fullName(vertex)} ${failure.remedy ? `was ${failure.remedy} because it ` : ''}${fault}.`,
    outlook: passes ? 'self-heals' : 'needs-action',
    evidence: found,
    fix: passes
      ? [NOTHING_TO_DO, { text: say`Errors of this kind usually pass. If it stays: ${advice}` }]
      : [{ text: advice }, tryAgain(vertex, failure)],
    next: { event: 'retry', at: retryAt },
  };
}
