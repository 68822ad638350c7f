import { trueCondition } from '../kube/conditions';
import type { ClusterEvent } from '../kube/events';
import { failureBehindGate, shownFailure, traceOfFailure, type Failure } from './failure';
import { records, text } from '../kube/fields';
import { isOciHelmRepository, type FluxObject } from './flux-object';
import { memoised } from '../base/memo';
import { isWaitAtGate, revisionInProgress } from './messages';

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
  /** Its spec changed after its last result, which only memory can tell: its history then speaks of the old one. */
  readonly respecified?: boolean;
}

const HELM_ACTION = /^Running '(install|upgrade)' action/;

function isCheckingHealth({ kind, ready, conditions }: FluxObject): boolean {
  if (kind === 'Kustomization') {
    const healthy = conditions.find((condition) => condition.type === 'Healthy');
    return (
      healthy?.status === 'Unknown' ||
      /^Running health checks/i.test(trueCondition(conditions, 'Reconciling')?.message ?? '')
    );
  }
  // Releases before Flux 2.2, and the operator's kinds, do not say how far they have come.
  return (
    kind !== 'HelmRelease' ||
    HELM_ACTION.test(ready?.message ?? '') ||
    /^reconciliation in progress/i.test(ready?.message ?? '')
  );
}

function isRoutine(flux: FluxObject, revision: string, before: Progress | undefined): boolean {
  const { kind, status, generation, observedGeneration } = flux;
  if (kind === 'HelmRelease' || flux.ready?.reason === 'TerraformPlannedWithChanges') return false;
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
  if (isOciHelmRepository(flux)) return 'ready';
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

const announcedRevision = ({ kind, conditions }: FluxObject) =>
  kind === 'Kustomization' ? revisionInProgress(trueCondition(conditions, 'Reconciling')?.message ?? '') : undefined;

const lastTried = ({ status }: FluxObject) =>
  text(status.lastAttemptedRevision) + text(status.lastAttemptedConfigDigest);

/** Undefined while its controller is at work on it. */
export const progressAtRest = memoised((flux: FluxObject): Progress | undefined => {
  const { ready, generation, conditions } = flux;
  const stalled = trueCondition(conditions, 'Stalled');
  const hasBegun = !!trueCondition(conditions, 'Reconciling') && flux.kind !== 'HelmRelease';
  // A release that passes its gates with no retries left stalls again, and leaves Ready at Unknown.
  const hasStopped = stalled && (!ready || (flux.kind === 'HelmRelease' && !trueCondition(conditions, 'Reconciling')));
  if (!hasStopped && (ready ? ready.status === 'Unknown' : hasBegun)) return undefined;
  const phase = phaseAtRest(flux);
  const shown = phase === 'failed' ? (ready?.status === 'False' ? ready : (stalled ?? ready)) : undefined;
  const failure = shown && shownFailure(flux, shown);
  return {
    phase,
    atWork: false,
    checkingHealth: false,
    failure,
    revision: announcedRevision(flux) ?? lastTried(flux),
    generation,
  };
});

/** The failure that a waiting Kustomization will meet again once it is let through, since nothing has changed. */
export function interruptedFailure(
  flux: FluxObject,
  offered: string | undefined,
  before: Progress | undefined,
): Failure | undefined {
  if (flux.kind !== 'Kustomization' || !offered || offered !== flux.status.lastAttemptedRevision) return undefined;
  const sameAttempt = before?.generation === flux.generation && before.revision === offered;
  return (sameAttempt ? before.failure : undefined) ?? failureBehindGate(flux);
}

export function progressAtWork(flux: FluxObject, { offered, before, events }: Surroundings): Progress {
  const { generation } = flux;
  const revision = announcedRevision(flux) ?? (flux.kind === 'Kustomization' ? offered : undefined) ?? lastTried(flux);
  const sameAttempt = before?.generation === generation && before.revision === revision;
  const respecified =
    !!before && (before.generation !== generation || before.phase === 'outdated' || !!before.respecified);
  const remembered = sameAttempt && !before.failure?.final ? before.failure : undefined;
  const earlier =
    remembered ?? (respecified ? undefined : traceOfFailure(flux, revision, events, before?.phase === 'ready'));
  const checkingHealth = isCheckingHealth(flux);
  const gotFurther = flux.kind === 'Kustomization' && checkingHealth && earlier?.reason !== 'HealthCheckFailed';
  const failure = gotFurther ? undefined : earlier;
  const phase = failure ? 'failed' : !earlier && isRoutine(flux, revision, before) ? 'ready' : 'running';
  return { phase, atWork: true, checkingHealth, failure, revision, generation, respecified };
}
