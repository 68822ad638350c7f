import type { Failure } from '../../flux/failure';
import { text } from '../../kube/fields';
import type { FluxObject } from '../../flux/flux-object';
import { core, fluxKindNamed, WORKLOAD_KINDS } from '../../flux/kinds';
import { isHookFailure, isWaitFailure, namedHealthTargets, unreachableCluster, type Named } from '../../flux/messages';
import { targetOf, type NodeId, type Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { Claim, FluxVertex } from '../graph/graph';
import { GRACE, timeoutOf } from '../index/grace-periods';

/** A wait for health that is going on, or that ended in the failure which still stands. */
export interface Wait {
  readonly failed: boolean;
  /** It failed, and the controller will not try again. */
  readonly final: boolean;
  /** It was for a Helm hook, and so for nothing in the inventory. */
  readonly forHook: boolean;
  /** Part of a routine re-run, which the controller's word alone cannot show to be stuck. */
  readonly routine: boolean;
  /** What the failure names, with the status that the controller saw. */
  readonly named: ReadonlyMap<NodeId, { readonly target: Target; readonly status: string }>;
  readonly timeoutAt: number | undefined;
  readonly overrun: boolean;
}

export function isHealthFailure(
  { kind, kubeConfig, waits }: FluxObject,
  { reason, message, remedy, wordless }: Failure,
): boolean {
  if (kubeConfig && unreachableCluster(message)) return false;
  if (kind === 'Kustomization') return reason === 'HealthCheckFailed';
  // The operator has one reason for a failed apply and a failed wait. It is the wait if something is unhealthy.
  if (wordless) return waits && reason === 'ReconciliationFailed';
  return (
    !remedy &&
    isWaitFailure(message) &&
    (kind !== 'HelmRelease' || reason === 'InstallFailed' || reason === 'UpgradeFailed')
  );
}

export const releaseNamespace = (flux: FluxObject): string => text(flux.spec.targetNamespace) || flux.namespace;

/** Messages leave the group out. */
function resolve({ world }: Draft, { kind, namespace, name }: Named, candidates: readonly Target[]): Target {
  const fits = (target: Target) => target.kind === kind && target.name === name && target.namespace === namespace;
  const found = candidates.find(fits) ?? world.named(name).find(({ target }) => fits(target))?.target;
  if (found) return found;
  const sibling = [...candidates, ...WORKLOAD_KINDS].find((other) => other.kind === kind);
  return targetOf(sibling ?? fluxKindNamed(kind) ?? core(kind), namespace, name);
}

export function waitOf(draft: Draft, vertex: FluxVertex, candidates: readonly Target[]): Wait | undefined {
  const { flux } = vertex.known;
  if (!vertex.progress || flux.suspended || flux.deleting) return undefined;
  const { failure, checkingHealth, phase } = vertex.progress;
  if (!(failure ? isHealthFailure(flux, failure) : checkingHealth)) return undefined;
  const named = namedHealthTargets(failure?.message ?? '', releaseNamespace(flux)).map((entry) => ({
    target: resolve(draft, entry, candidates),
    status: entry.status,
  }));
  const timeoutAt = checkingHealth ? timeoutOf(flux) : undefined;
  return {
    failed: !!failure,
    final: !!failure?.final,
    forHook: flux.kind === 'HelmRelease' && isHookFailure(failure?.message ?? ''),
    routine: phase === 'ready',
    named: new Map(named.map((entry) => [entry.target.id, entry])),
    timeoutAt,
    overrun: timeoutAt !== undefined && draft.hasPassed(timeoutAt + GRACE.timeout),
  };
}

export const holding = (wait: Wait, id: NodeId, reason: string): Claim => ({
  holds: true,
  reason,
  timeoutAt: wait.timeoutAt,
  gaveUp: wait.overrun || wait.final || (wait.failed && isSuspect(wait, id)),
});

/** For a target that Holdup cannot judge: whether the controller's word leaves it under suspicion. */
export const isSuspect = (wait: Wait, id: NodeId): boolean =>
  wait.failed ? !wait.named.size || wait.named.has(id) : !wait.routine;
