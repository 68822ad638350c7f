import { latest, SECOND } from '../../base/duration';
import type { Failure } from '../../flux/failure';
import { at, records, text, time } from '../../kube/fields';
import { helmActionOf, isOciHelmRepository, type FluxObject } from '../../flux/flux-object';
import { tidy } from '../../flux/messages';
import { memoised } from '../../base/memo';
import type { Progress } from '../../flux/progress';
import { briefRevision } from '../../flux/revision';
import type { Draft } from '../tracers/graph-builder';
import { PLAIN, type FluxVertex, type Lapse, type Verdict } from '../graph/graph';
import { findLapse } from './overdue';
import type { Outcome } from '../edges/outcome';
import { timeoutOf } from '../index/grace-periods';

/** What it last applied or, as a source, holds. */
export const revisionOf = memoised(({ artifact, status, kind }: FluxObject): string => {
  if (kind !== 'HelmRelease') return artifact ?? text(status.lastAppliedRevision);
  const installed = records(status.history).find(
    (entry) => entry.status === 'deployed' || entry.status === 'superseded',
  );
  return text(installed?.chartVersion ?? status.lastAppliedRevision);
});

/** In words of our own, since the controller's change with every routine re-run. */
const readyVerdict = memoised((flux: FluxObject): Verdict => {
  const revision = briefRevision(revisionOf(flux));
  const verb = flux.artifact !== undefined ? 'Holds' : flux.kind === 'HelmRelease' ? 'Installed' : 'Applied';
  const message = isOciHelmRepository(flux)
    ? 'An OCI repository has no status'
    : revision
      ? `${verb} ${revision}`
      : 'Ready';
  return { state: 'ready', message, why: PLAIN, since: flux.ready?.since ?? flux.created };
});

export function suspensionOf({ object }: FluxObject): { readonly by: string; readonly at: number | undefined } {
  const entry = records(object.metadata.managedFields).findLast((each) => at(each, 'fieldsV1', 'f:spec', 'f:suspend'));
  return { by: text(entry?.manager), at: time(entry?.time) };
}

const LAPSES: Readonly<Record<Lapse, string>> = {
  'first-run': 'No controller has ever reconciled it',
  'new-generation': 'Its controller has not picked up its last change',
  'new-revision': 'Its controller has not picked up the new revision',
  retry: 'Its retry is long overdue',
  timeout: 'Still at work, far past its own timeout',
  interval: 'Its next run is long overdue',
};

function workInWords({ kind, ready, status }: FluxObject, { checkingHealth, revision }: Progress): string {
  if (kind === 'HelmRelease')
    return `Running Helm ${/^Running '(\w+)'/.exec(ready?.message ?? '')?.[1] ?? helmActionOf(status)}`;
  if (kind === 'Kustomization')
    return `${checkingHealth ? 'Checking the health of' : 'Applying'} ${briefRevision(revision) || 'its source'}`;
  return (kind === 'Terraform' && tidy(ready?.message ?? '')) || 'Reconciling';
}

/** Flux does not write down when it will look again; the timer runs from its last look, which only an Event dates. */
function nextLookAt(draft: Draft, flux: FluxObject): number | undefined {
  const event = draft.world.eventsOf(flux.id).find(({ reason }) => reason === 'DependencyNotReady');
  const seconds = /[Rr]etrying in (\d{1,5})s/.exec(event?.message ?? '')?.[1];
  const next = event?.at !== undefined && seconds ? event.at + Number(seconds) * SECOND : undefined;
  return next !== undefined && !draft.hasPassed(next) ? next : undefined;
}

/** Only a Kustomization retries on a timer that its spec tells; the others back off. */
export const retryOf = (flux: FluxObject, failure: Failure): number | undefined =>
  failure.final ||
  flux.kind !== 'Kustomization' ||
  flux.ready?.reason === 'DependencyNotReady' ||
  failure.at === undefined
    ? undefined
    : (latest(failure.at, flux.ready?.since) ?? 0) + flux.retryInterval;

function progressingVerdict(draft: Draft, flux: FluxObject, progress: Progress): Verdict {
  const base = { state: 'progressing', since: flux.ready?.since ?? flux.created } as const;
  if (flux.ready?.reason === 'TerraformPlannedWithChanges' && flux.spec.approvePlan !== 'auto') {
    return { ...base, message: 'Its plan awaits approval', why: { is: 'approval' }, activity: 'gated' };
  }
  if (progress.atWork)
    return {
      ...base,
      message: workInWords(flux, progress),
      why: { is: 'working', timeoutAt: timeoutOf(flux) },
      activity: 'working',
    };
  if (progress.phase === 'untouched' || progress.phase === 'outdated') {
    const message =
      progress.phase === 'untouched' ? 'New, and not yet reconciled' : 'Changed; its status is of an older generation';
    return { ...base, message, why: { is: 'working', timeoutAt: undefined }, activity: 'working' };
  }
  const retryAt =
    progress.phase === 'failed' && progress.failure ? retryOf(flux, progress.failure) : nextLookAt(draft, flux);
  return {
    ...base,
    message: 'Nothing holds it any more; Flux notices at its next retry',
    why: { is: 'awaiting-retry', retryAt },
    activity: 'awaiting-retry',
  };
}

/** Never shown, since the node is blocked. In an incident there are thousands, for whom nothing more need be worked out. */
const AT_A_SHUT_GATE: Verdict = { state: 'progressing', message: '', why: PLAIN };

/** What a Flux object is when none of its edges blocks. */
export function ownVerdict(draft: Draft, vertex: FluxVertex, progress: Progress, outcome: Outcome): Verdict {
  const { flux } = vertex.known;
  const { failure } = progress;
  if (flux.deleting)
    return {
      state: 'terminating',
      message: 'Being deleted',
      why: PLAIN,
      since: time(flux.object.metadata.deletionTimestamp),
    };
  if (flux.suspended) return { state: 'suspended', message: 'Suspended', why: PLAIN, since: suspensionOf(flux).at };
  if (failure && (outcome !== 'recovered' || failure.final)) {
    const why = { is: 'failure', failure, recovered: outcome === 'recovered' } as const;
    return { state: 'failed', message: tidy(failure.message) || failure.reason, why, since: failure.at };
  }
  if (progress.phase === 'waiting' && vertex.links.some((link) => link.holds === true)) return AT_A_SHUT_GATE;
  const lapse = findLapse(draft, vertex, progress);
  if (lapse)
    return { state: 'failed', message: LAPSES[lapse.what], why: { is: 'overdue', ...lapse }, since: lapse.due };
  return progress.phase === 'ready' ? readyVerdict(flux) : progressingVerdict(draft, flux, progress);
}
