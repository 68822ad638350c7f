import { at, records, text, time } from '../../kube/fields';
import type { FluxObject } from '../../flux/flux-object';
import { memoised } from '../../base/memo';
import type { Progress } from '../../flux/progress';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex, Lapse } from '../graph/graph';
import { GRACE, notBeforeCreation, timeoutOf } from '../index/grace-periods';

export interface Overdue {
  readonly what: Lapse;
  readonly due: number;
}

export const shardOf = ({ object }: FluxObject): string => text(at(object.metadata.labels, 'sharding.fluxcd.io/key'));

/** When the last of its prerequisites changed, which is when its gates may have opened. */
function gatesOpenedAt({ links }: FluxVertex): number {
  let newest = 0;
  for (const { type, to } of links) {
    if (type === 'dependsOn' || type === 'source')
      newest = Math.max(newest, to.known?.flux?.ready?.since ?? 0, to.known?.flux?.created ?? 0);
  }
  return newest;
}

const lastRunOf = memoised((flux: FluxObject): number | undefined => {
  const recorded = flux.kind === 'Kustomization' ? time(records(flux.status.history)[0]?.lastReconciled) : undefined;
  return recorded && notBeforeCreation(flux, recorded, flux.ready?.since);
});

/** When a Ready Kustomization was offered a revision that it has not tried. */
function offeredAt(draft: Draft, { known: { flux }, offered }: FluxVertex): number | undefined {
  const isBehind = flux.kind === 'Kustomization' && offered && offered !== flux.status.lastAppliedRevision;
  const source = isBehind ? draft.world.sourceOf(flux) : undefined;
  if (!source) return undefined;
  return notBeforeCreation(flux, time(at(source.status.artifact, 'lastUpdateTime')), source.created, flux.ready?.since);
}

/** Whether its controller is long past the moment at which it should have acted. */
export function findLapse(draft: Draft, vertex: FluxVertex, progress: Progress): Overdue | undefined {
  const { clockStart } = vertex;
  const { flux } = vertex.known;
  const check = (what: Lapse, start: number | undefined, wait: number, grace: number) =>
    start !== undefined && draft.hasPassed(start + wait + grace) ? { what, due: start + wait } : undefined;
  // A release has its timeout again for its hooks, and Terraform has none.
  const hooks = flux.kind === 'HelmRelease' ? flux.timeout : 0;
  if (progress.atWork)
    return flux.kind === 'Terraform' ? undefined : check('timeout', timeoutOf(flux), 0, GRACE.timeout + hooks);
  switch (progress.phase) {
    case 'untouched': {
      const start = notBeforeCreation(flux, clockStart, ...flux.conditions.map(({ since }) => since));
      return check('first-run', start, 0, shardOf(flux) ? GRACE.firstRunInShard : GRACE.firstRun);
    }
    case 'outdated':
      return clockStart
        ? check('new-generation', clockStart, 0, GRACE.queue)
        : check('new-generation', lastRunOf(flux), flux.interval, GRACE.queue);
    case 'waiting':
      return check(
        'retry',
        notBeforeCreation(flux, flux.ready?.since, clockStart, gatesOpenedAt(vertex)),
        0,
        GRACE.queue,
      );
    case 'failed':
      return check(
        'retry',
        notBeforeCreation(flux, progress.failure?.at, lastRunOf(flux), clockStart),
        flux.retryInterval,
        GRACE.queue,
      );
    default:
      // Its timer is all that wakes it when a cycle shares its source.
      return (
        check('new-revision', offeredAt(draft, vertex), flux.interval, GRACE.queue) ??
        check('interval', lastRunOf(flux), flux.interval, flux.interval + GRACE.queue)
      );
  }
}
