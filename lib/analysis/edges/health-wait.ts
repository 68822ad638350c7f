import { isHealthFailure } from '../../flux/failure';
import { fluxKindNamed } from '../../flux/kinds';
import { isHelmRelease, releaseNamespace } from '../../flux/kinds/helm-release';
import { isHookFailure, namedHealthTargets, type NamedObject } from '../../flux/messages/health';
import { core, WORKLOAD_KINDS } from '../../kube/group-kind';
import { type NodeId, type Target, targetOf } from '../../kube/ref';
import type { Hold } from '../graph/edge-facts';
import { ClusterIndex } from '../index/cluster-index';
import { GRACE, timeoutOf } from '../index/grace-periods';
import type { FluxEntry } from '../index/index-cluster';
import type { EdgeContext } from './draw-edges';
import { unfinishedHooks } from './helm-hooks';

/** A wait for health that is going on, or that ended in the failure which still stands. */
export interface HealthWait {
  readonly failed: boolean;
  /** It failed, and the controller will not try again. */
  readonly final: boolean;
  /** It was for a Helm hook, and so for nothing in the inventory. */
  readonly forHook: boolean;
  readonly hooks: readonly Target[];
  /** Part of a routine re-run, which the controller's message alone cannot show to be stuck. */
  readonly routine: boolean;
  /** What the failure names, with the status that the controller saw. */
  readonly named: ReadonlyMap<NodeId, { readonly target: Target; readonly status: string }>;
  readonly timeoutAt: number | undefined;
  readonly overrun: boolean;
}

/** Messages leave the group out. */
function resolve(index: ClusterIndex, { kind, namespace, name }: NamedObject, candidates: readonly Target[]): Target {
  const fits = (target: Target) => target.kind === kind && target.name === name && target.namespace === namespace;
  const found = candidates.find(fits) ?? index.named(name).find(({ target }) => fits(target))?.target;
  if (found) return found;
  const sibling = [...candidates, ...WORKLOAD_KINDS].find((other) => other.kind === kind);
  return targetOf(sibling ?? fluxKindNamed(kind) ?? core(kind), namespace, name);
}

export function healthWaitOf(
  { cluster, clock }: EdgeContext,
  { flux, progress }: FluxEntry,
  candidates: readonly Target[],
): HealthWait | undefined {
  if (!progress || flux.suspended || flux.deleting) return undefined;
  const { failure, checkingHealth, phase } = progress;
  if (!(failure ? isHealthFailure(flux, failure) : checkingHealth)) return undefined;

  const named = namedHealthTargets(failure?.message ?? '', releaseNamespace(flux)).map((entry) => ({
    target: resolve(cluster.index, entry, candidates),
    status: entry.status,
  }));
  const hooks = unfinishedHooks(cluster, flux, progress);
  const timeoutAt = checkingHealth ? timeoutOf(flux) : undefined;
  return {
    failed: !!failure,
    final: !!failure?.final,
    // A hook's delete policy may have removed it, and then only the error tells.
    forHook: hooks.length > 0 || (isHelmRelease(flux) && isHookFailure(failure?.message ?? '')),
    hooks,
    routine: phase === 'ready',
    named: new Map(named.map((entry) => [entry.target.id, entry])),
    timeoutAt,
    overrun: timeoutAt !== undefined && clock.hasPassed(timeoutAt + GRACE.timeout),
  };
}

export const healthHold = (wait: HealthWait, id: NodeId, reason: string, is: Hold['is'] = 'not-ready'): Hold => ({
  is,
  reason,
  timeoutAt: wait.timeoutAt,
  gaveUp: wait.overrun || wait.final || (wait.failed && isSuspect(wait, id)),
});

/** For a target that Holdup cannot judge: whether the controller's message leaves it under suspicion. */
export const isSuspect = (wait: HealthWait, id: NodeId): boolean =>
  wait.failed ? !wait.named.size || wait.named.has(id) : !wait.routine;
