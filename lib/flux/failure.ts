import { conditionNamed, trueCondition, type Condition } from '../kube/conditions';
import type { ClusterEvent } from '../kube/events';
import { at, integer, records, text, time } from '../kube/fields';
import { helmActionOf, type FluxObject } from './flux-object';
import { isWaitAtGate } from './messages';

/** How the last attempt of a Flux object went wrong. */
export interface Failure {
  readonly reason: string;
  readonly message: string;
  readonly at: number | undefined;
  /** The controller will not try again by itself. */
  readonly final: boolean;
  /** What Helm did about it. */
  readonly remedy?: 'rolled back' | 'uninstalled';
  /** Only its reason is on record, so the message is Holdup's own. */
  readonly wordless?: true;
}

const isCurrent = (flux: FluxObject, condition: Condition) =>
  (condition.generation ?? flux.generation) === flux.generation;
const falseCondition = (flux: FluxObject, type: string) =>
  flux.conditions.find((entry) => entry.type === type && entry.status === 'False');
const failureIn = ({ reason, message, since }: Condition, final = false): Failure => ({
  reason,
  message,
  at: since,
  final,
});

function hasUsedUpRetries({ spec, status, ready, conditions }: FluxObject): boolean {
  if (ready?.message.includes('retries exhausted')) return true;
  const action = helmActionOf(status);
  // A feature gate can make RetryOnFailure the default.
  if (trueCondition(conditions, 'Reconciling')?.message.startsWith('retrying after')) return false;
  if (at(spec, action, 'strategy', 'name') === 'RetryOnFailure') return false;
  const retries = integer(at(spec, action, 'remediation', 'retries')) ?? 0;
  return retries >= 0 && (integer(status[`${action}Failures`]) ?? 0) > retries;
}

const RELEASE_OUTCOME =
  /^(Install|Upgrade|Test|Rollback|Uninstall)(Failed|Succeeded)$|^(RetriesExceeded|MissingRollbackTarget)$/;

const failedRelease = (flux: FluxObject) => falseCondition(flux, 'Released') ?? falseCondition(flux, 'TestSuccess');

/** Ready copies the remediation, so "rollback succeeded" is a failure whose cause is in Released or TestSuccess. */
function releaseFailure(flux: FluxObject, shown: Condition): Failure {
  const cause = failedRelease(flux) ?? shown;
  const remediated = conditionNamed(flux.conditions, 'Remediated');
  const remediation =
    remediated && (remediated.generation ?? 0) >= (cause.generation ?? 0) ? remediated.reason : shown.reason;
  const remedy =
    remediation === 'RollbackSucceeded'
      ? 'rolled back'
      : remediation === 'UninstallSucceeded'
        ? 'uninstalled'
        : undefined;
  const final = !!trueCondition(flux.conditions, 'Stalled') || (shown === flux.ready && hasUsedUpRetries(flux));
  return { ...failureIn(cause, final), ...(remedy && { remedy }) };
}

/** The failure that Ready=False, or Stalled, stands for. */
export function shownFailure(flux: FluxObject, shown: Condition): Failure {
  if (flux.kind === 'HelmRelease' && RELEASE_OUTCOME.test(shown.reason)) return releaseFailure(flux, shown);
  return failureIn(shown, !!trueCondition(flux.conditions, 'Stalled'));
}

const SOURCE_FAULTS = ['FetchFailed', 'BuildFailed', 'StorageOperationFailed'];
const SUCCESS = 'ReconciliationSucceeded';

/** What an object that is at work again still shows of a failed attempt at the same thing. */
export function traceOfFailure(
  flux: FluxObject,
  revision: string,
  events: () => readonly ClusterEvent[],
  seenReady: boolean,
): Failure | undefined {
  if (flux.kind === 'HelmRelease') {
    const released = failedRelease(flux);
    const failures = (integer(flux.status.installFailures) ?? 0) + (integer(flux.status.upgradeFailures) ?? 0);
    return released && failures > 0 && isCurrent(flux, released) ? releaseFailure(flux, released) : undefined;
  }
  const fault = flux.conditions.find(
    (entry) => SOURCE_FAULTS.includes(entry.type) && entry.status === 'True' && isCurrent(flux, entry),
  );
  if (fault) return isWaitAtGate(fault.reason, fault.message) ? undefined : failureIn(fault);

  const [last] = records(flux.status.history);
  const reason = text(last?.lastReconciledStatus);
  const lastRun = time(last?.lastReconciled);
  const failedLast = reason && reason !== SUCCESS && text(at(last, 'metadata', 'revision')) === revision;
  const settled = flux.observedGeneration === flux.generation && flux.status.lastAppliedRevision === revision;
  if (settled && !failedLast && (last || seenReady)) return undefined;
  // A failed build leaves no history, and Flux before 2.7 keeps none at all.
  const event = events().find((entry) => entry.type === 'Warning' || entry.reason === SUCCESS);
  const warning =
    event?.type === 'Warning' && event.revision === revision && (revision || failedLast) ? event : undefined;
  if (failedLast) {
    const message = (warning?.reason === reason && warning.message) || falseCondition(flux, 'Healthy')?.message;
    const failure = { reason, at: lastRun, final: false };
    return message
      ? { ...failure, message }
      : { ...failure, message: `the last attempt ended in ${reason}`, wordless: true };
  }
  const isNews = warning && (warning.at ?? 0) > (lastRun ?? 0) && !isWaitAtGate(warning.reason, warning.message);
  return isNews ? { reason: warning.reason, message: warning.message, at: warning.at, final: false } : undefined;
}

/** The failed health check that a Kustomization still shows while a later attempt has stopped at a gate. */
export function failureBehindGate(flux: FluxObject): Failure | undefined {
  const healthy = falseCondition(flux, 'Healthy');
  return healthy?.reason === 'HealthCheckFailed' && isCurrent(flux, healthy) ? failureIn(healthy) : undefined;
}

/** When the attempts began that its history shows as failed. Ready's own time is only that of the last message. */
export function failingSince({ status }: FluxObject): number | undefined {
  const [last] = records(status.history);
  if (last?.status === 'failed') return time(last.lastDeployed);
  return last?.lastReconciledStatus && last.lastReconciledStatus !== SUCCESS ? time(last.firstReconciled) : undefined;
}
