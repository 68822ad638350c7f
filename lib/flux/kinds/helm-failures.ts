import { type Condition, conditionNamed, falseCondition, trueCondition } from '../../kube/conditions';
import { at, type Fields, fields, integer, records, text } from '../../kube/fields';
import { type Failure, failureIn, isOfPresentSpec } from '../failure';
import type { FluxObject } from '../flux-object';
import { DEFAULT_PROGRESS } from './defaults';

// How a release's conditions tell of a failed Helm action.

/** `install` or `upgrade`: the one that is running, the last that was tried, or else the one that comes next. */
export function helmActionOf(status: Fields): string {
  const ready = records(status.conditions).find(({ type }) => type === 'Ready');
  return (
    /^Running '(install|upgrade)'/.exec(text(ready?.message))?.[1] ??
    (text(status.lastAttemptedReleaseAction) || (integer(status.lastReleaseRevision) ? 'upgrade' : 'install'))
  );
}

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

const REMEDIES = new Map<string, Failure['remedy']>([
  ['RollbackSucceeded', 'rolled back'],
  ['UninstallSucceeded', 'uninstalled'],
]);

const failedAction = ({ conditions }: FluxObject) =>
  falseCondition(conditions, 'Released') ?? falseCondition(conditions, 'TestSuccess');

/** Ready copies the remediation, so "rollback succeeded" is a failure whose cause is in Released or TestSuccess. */
function actionFailure(flux: FluxObject, shown: Condition): Failure {
  const cause = failedAction(flux) ?? shown;
  const remediated = conditionNamed(flux.conditions, 'Remediated');
  const isOfThisAction = remediated && (remediated.generation ?? 0) >= (cause.generation ?? 0);
  const remedy = REMEDIES.get(isOfThisAction ? remediated.reason : shown.reason);
  const final = !!trueCondition(flux.conditions, 'Stalled') || (shown === flux.ready && hasUsedUpRetries(flux));
  return { ...failureIn(cause, final), ...(remedy && { remedy }) };
}

export const shownReleaseFailure = (flux: FluxObject, shown: Condition): Failure =>
  RELEASE_OUTCOME.test(shown.reason) ? actionFailure(flux, shown) : DEFAULT_PROGRESS.shownFailure(flux, shown);

export function earlierReleaseFailure(flux: FluxObject): Failure | undefined {
  const released = failedAction(flux);
  // An action that fails before Helm has stored a release counts in `failures` alone.
  const failures = ['failures', 'installFailures', 'upgradeFailures'].reduce(
    (sum, name) => sum + (integer(flux.status[name]) ?? 0),
    0,
  );
  return released && failures > 0 && isOfPresentSpec(flux, released) ? actionFailure(flux, released) : undefined;
}

/** What it will do about the failure of its present action, if anything. */
export function plannedRemedy({ spec, status }: FluxObject): Failure['remedy'] {
  const action = helmActionOf(status);
  const remediation = fields(at(spec, action, 'remediation'));
  if (at(spec, action, 'strategy', 'name') === 'RetryOnFailure') return undefined;
  if (!integer(remediation.retries) && remediation.remediateLastFailure !== true) return undefined;
  if (action === 'install' || remediation.strategy === 'uninstall') return 'uninstalled';
  const hasGoodRelease = records(status.history).some(
    (entry) => entry.status === 'deployed' || entry.status === 'superseded',
  );
  return hasGoodRelease || !status.history ? 'rolled back' : undefined;
}
