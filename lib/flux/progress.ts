import { memoised } from '../base/memo';
import { trueCondition } from '../kube/conditions';
import type { ClusterEvent } from '../kube/events';
import { records, text } from '../kube/fields';
import type { Failure } from './failure';
import { type FluxObject, hasStatus } from './flux-object';
import { isWaitAtGate } from './messages/gates';

/**
 * Where a Flux object stands in its own loop, by its status alone.
 * - `ready`: also during a routine re-run.
 * - `untouched`: no controller has given it a Ready condition.
 * - `outdated`: its status is of an older generation.
 * - `waiting`: it last stopped at a gate.
 */
export type Phase = 'ready' | 'untouched' | 'outdated' | 'waiting' | 'running' | 'failed';

export interface Progress {
  readonly phase: Phase;
  /** The controller is on it now: a first attempt, a retry or a routine re-run. */
  readonly atWork: boolean;
  /** It is at work and has come as far as waiting for health. */
  readonly checkingHealth: boolean;
  /** Set in phase `failed`, and through the retries that follow. */
  readonly failure?: Failure;
  /** What it is working on or last tried, with `generation`: the same pair means a retry. */
  readonly revision: string;
  readonly generation: number;
  /** Its spec changed after its last result, so its history is about the old spec. Only the previous analysis shows this. */
  readonly respecified?: boolean;
}

function isRoutine(flux: FluxObject, revision: string, before: Progress | undefined): boolean {
  const { rules, status, generation, observedGeneration } = flux;
  if (!rules.progress.mayBeRoutine(flux)) return false;
  if (observedGeneration === undefined) {
    if (before) return before.phase === 'ready' && before.generation === generation;
    return records(status.history)[0]?.lastReconciledStatus === 'ReconciliationSucceeded';
  }
  if (observedGeneration !== generation) return false;
  if (flux.artifact !== undefined) return true;
  return (
    !!status.lastAppliedRevision && status.lastAppliedRevision === revision && (!before || before.phase === 'ready')
  );
}

function phaseAtRest(flux: FluxObject): Phase {
  const { ready, generation, observedGeneration } = flux;
  if (!hasStatus(flux)) return 'ready';
  if (!ready) return trueCondition(flux.conditions, 'Stalled') ? 'failed' : 'untouched';
  // A failing Kustomization keeps its old observedGeneration, so the condition's own comes first.
  const seen = Math.max(ready.generation ?? -1, observedGeneration ?? -1);
  const tellsGeneration =
    ready.generation !== undefined || (ready.status === 'True' && observedGeneration !== undefined);
  if (tellsGeneration && seen < generation) return 'outdated';
  if (ready.status === 'True') return 'ready';
  return isWaitAtGate(ready.reason, ready.message) ? 'waiting' : 'failed';
}

export interface Surroundings {
  /** The revision that its source offers. */
  readonly offered: string | undefined;
  readonly before: Progress | undefined;
  /** Its own, newest first. */
  readonly events: () => readonly ClusterEvent[];
}

const lastTried = ({ status }: FluxObject) =>
  text(status.lastAttemptedRevision) + text(status.lastAttemptedConfigDigest);

/** Undefined while its controller is at work on it. */
export const progressAtRest = memoised((flux: FluxObject): Progress | undefined => {
  const { rules, ready, generation, conditions } = flux;
  if (rules.progress.isAtWork(flux)) return undefined;
  const stalled = trueCondition(conditions, 'Stalled');
  const phase = phaseAtRest(flux);
  const shown = phase === 'failed' ? (ready?.status === 'False' ? ready : (stalled ?? ready)) : undefined;
  const failure = shown && rules.progress.shownFailure(flux, shown);
  return {
    phase,
    atWork: false,
    checkingHealth: false,
    failure,
    revision: rules.progress.announcedRevision(flux) ?? lastTried(flux),
    generation,
  };
});

export function progressAtWork(flux: FluxObject, { offered, before, events }: Surroundings): Progress {
  const { generation } = flux;
  const { progress: rules, applies } = flux.rules;
  const revision = rules.announcedRevision(flux) ?? (applies?.buildsPath ? offered : undefined) ?? lastTried(flux);
  const sameAttempt = before?.generation === generation && before.revision === revision;
  const respecified =
    !!before && (before.generation !== generation || before.phase === 'outdated' || !!before.respecified);
  const remembered = sameAttempt && !before.failure?.final ? before.failure : undefined;
  const earlier =
    remembered ??
    (respecified ? undefined : rules.earlierFailure(flux, { revision, events, seenReady: before?.phase === 'ready' }));
  const checkingHealth = rules.isCheckingHealth(flux);
  const failure = earlier && checkingHealth && rules.hasGotPast(earlier) ? undefined : earlier;
  const phase = failure ? 'failed' : !earlier && isRoutine(flux, revision, before) ? 'ready' : 'running';
  return { phase, atWork: true, checkingHealth, failure, revision, generation, respecified };
}
