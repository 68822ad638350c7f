import { sumBy } from '../../base/collections';
import { revisionOf } from '../../flux/flux-object';
import { isFluxKind } from '../../flux/kinds';
import { isJob, isWorkload } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { Clock } from '../index/clock';
import { GRACE } from '../index/grace-periods';
import { type FluxEntry, type IndexedCluster, isDeclared } from '../index/index-cluster';
import { polledHealth } from '../index/indexed-object';
import type { DeclaredNeeds, EdgeContext } from './draw-edges';

/** A Job may remove itself when it has finished. */
const isLasting = (target: Target) => isWorkload(target) && target.group === 'apps';

/** Ready, with nothing left to apply or prune. Its status and its workloads arrive on separate watches, in any order. */
function isAtRest(clock: Clock, { flux, progress, offered }: FluxEntry): boolean {
  if (progress?.phase !== 'ready' || progress.atWork || flux.suspended || flux.deleting) return false;
  if (offered && !flux.rules.progress.isAtRevision(revisionOf(flux), offered)) return false;
  return clock.hasPassed((flux.ready?.since ?? 0) + GRACE.sameApply);
}

/** How the workloads fare that one object applies, whether or not it waits for them. */
export interface OwnWorkloads {
  readonly unhealthy: readonly Target[];
  /** Of the lasting ones in its inventory. */
  readonly absent: readonly Target[];
  readonly present: number;
  /** The workloads and Flux objects that Holdup has not seen, and that no health check has passed either. */
  readonly unverified: number;
}

function isUnverified({ index }: IndexedCluster, { flux }: FluxEntry, target: Target): boolean {
  if (!isWorkload(target) && !isFluxKind(target)) return false;
  const presence = flux.kubeConfig ? 'unseen' : index.presenceOf(target);
  if (presence === 'present') return false;
  if (presence === 'absent' && !index.mayLack(target)) return !isJob(target);
  return !flux.waits && !flux.healthChecks.some(({ id }) => id === target.id);
}

export function workloadsOf({ cluster, read }: EdgeContext, owner: FluxEntry): OwnWorkloads {
  const { index, ownership, now } = cluster;
  const found = { unhealthy: [] as Target[], absent: [] as Target[], present: 0, unverified: 0 };
  if (!owner.progress) return found;
  for (const target of ownership.appliedBy(owner)) {
    if (isUnverified(cluster, owner, target)) found.unverified++;
    if (!isWorkload(target) || owner.flux.kubeConfig) continue;
    read(target);
    const workload = index.get(target.id);
    if (workload && !isDeclared(index, workload.object) && polledHealth(workload, now).status !== 'Current')
      found.unhealthy.push(target);
    if (!isLasting(target) || !owner.flux.inventory) continue;
    if (workload) found.present++;
    else if (index.presenceOf(target) === 'absent' && !index.mayLack(target)) found.absent.push(target);
  }
  return found;
}

/** The workloads that are nodes even where nothing waits for them: unhealthy, or gone from under a Ready owner. */
export function notableWorkloads(
  { index, activeFlux }: IndexedCluster,
  needs: readonly DeclaredNeeds[],
  clock: Clock,
): Target[] {
  const unhealthy: Target[] = [];
  const deleted: Target[] = [];
  for (const owner of activeFlux) {
    const { workloads } = needs[owner.position] as DeclaredNeeds;
    for (const target of workloads.unhealthy) unhealthy.push(target);
    for (const target of workloads.absent) if (isAtRest(clock, owner)) deleted.push(target);
  }
  // A dump that lacks most of them holds a selection.
  const isSelection =
    index.coverage.origin === 'dump' && deleted.length >= sumBy(needs, ({ workloads }) => workloads.present);
  return isSelection ? unhealthy : [...unhealthy, ...deleted];
}
