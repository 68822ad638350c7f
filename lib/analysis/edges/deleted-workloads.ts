import { revisionOf } from '../../flux/flux-object';
import { isWorkload } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { GRACE } from '../index/grace-periods';
import type { FluxEntry } from '../index/index-cluster';
import type { EdgeContext } from './draw-edges';

/** A Job may remove itself when it has finished. */
const isLasting = (target: Target) => isWorkload(target) && target.group === 'apps';

/** Ready, with nothing left to apply or prune. Its status and its workloads arrive on separate watches, in any order. */
function isAtRest({ clock }: EdgeContext, { flux, progress, offered }: FluxEntry): boolean {
  if (progress?.phase !== 'ready' || progress.atWork || flux.suspended || flux.deleting) return false;
  if (offered && !flux.rules.progress.isAtRevision(revisionOf(flux), offered)) return false;
  return clock.hasPassed((flux.ready?.since ?? 0) + GRACE.sameApply);
}

/** The workloads that a Ready owner lists in its inventory, and that are certainly gone. */
export function deletedWorkloads(context: EdgeContext): Target[] {
  const { index, fluxNodes } = context.cluster;
  const deleted: Target[] = [];
  let present = 0;
  for (const owner of fluxNodes) {
    if (owner.flux.kubeConfig) continue;
    for (const target of owner.flux.inventory ?? []) {
      if (!isLasting(target)) continue;
      const presence = index.presenceOf(target);
      if (presence === 'present') present++;
      else if (presence === 'absent' && !index.mayLack(target) && isAtRest(context, owner)) deleted.push(target);
    }
  }
  // A dump that lacks most of them holds a selection.
  return index.coverage.origin === 'dump' && deleted.length >= present ? [] : deleted;
}
