import { at } from '../../kube/fields';
import { helmActionOf, type FluxObject } from '../../flux/flux-object';
import { core, CRD, isFluxKind, isKind, isWorkload, kindKey, type GroupKind } from '../../flux/kinds';
import { memoised } from '../../base/memo';
import { targetOf, type Target } from '../../kube/ref';
import { expressionsFor, healthByExpressions, type ExpressionHealth } from '../../kube/health/expressions';
import { current, type Health } from '../../kube/health/health';
import { polledStatus } from '../../kube/health/kstatus';
import type { Draft } from '../tracers/graph-builder';
import { fluxMinor } from '../index/flux-version';
import type { Known } from '../index/indexed-object';

/** Built-in kinds that can be unhealthy in another way than by being absent or deleted. */
export const hasHealth = (kind: GroupKind): boolean =>
  isWorkload(kind) || (kind.group === '' && (kind.kind === 'PersistentVolumeClaim' || kind.kind === 'Pod'));

/** Helm's own wait, the only one before Flux 2.8, takes every custom resource for ready. */
export function usesLegacyWait(draft: Draft, flux: FluxObject): boolean {
  if (flux.kind !== 'HelmRelease') return false;
  const strategy = at(flux.spec, 'waitStrategy', 'name');
  return strategy ? strategy === 'legacy' : fluxMinor(draft.world) < 8;
}

const isKnownToLegacyWait = (kind: GroupKind) => hasHealth(kind) || isKind(kind, core('Service')) || isKind(kind, CRD);

const timelessStatus = memoised(({ object }: Known) => polledStatus(object, 0));

/** Only a Pod's depends on the time. */
export const statusOf = (draft: Draft, known: Known): Health =>
  known.target.kind === 'Pod' ? polledStatus(known.object, draft.now) : timelessStatus(known);

const UNCHECKED: ExpressionHealth = {
  health: { status: 'Current', message: 'Helm does not check this kind', vacuous: true },
  readings: [],
};
const SKIPPED: ExpressionHealth = { health: current('Helm does not wait for it'), readings: [] };

/** A target's health as this waiter's controller would find it. */
export function judgeTarget(draft: Draft, waiter: FluxObject, known: Known): ExpressionHealth {
  const { target, object } = known;
  if (waiter.kind === 'HelmRelease') {
    if (usesLegacyWait(draft, waiter) && !isKnownToLegacyWait(target)) return UNCHECKED;
    if (target.kind === 'Job' && at(waiter.spec, helmActionOf(waiter.status), 'disableWaitForJobs') === true)
      return SKIPPED;
    if (target.kind === 'Deployment' && at(object.spec, 'paused') === true) return SKIPPED;
  }
  const entry = expressionsFor(waiter.spec, target);
  return entry
    ? healthByExpressions(draft.evaluator, entry, object)
    : { health: statusOf(draft, known), readings: SKIPPED.readings };
}

export function isNamespaced({ world }: Draft, kind: GroupKind): boolean {
  return (
    world.coverage.kinds[kindKey(kind)]?.namespaced ??
    (hasHealth(kind) || isFluxKind(kind) || world.ofKind(kind).some(({ target }) => target.namespace))
  );
}

/** `healthChecks`, unless `wait` overrides them. An entry that lacks its namespace fails at once, and one too many is ignored. */
export function explicitTargets(draft: Draft, flux: FluxObject): Target[] {
  if (flux.waits || flux.kind !== 'Kustomization') return [];
  return flux.healthChecks.flatMap((target) => {
    if (!target.namespace)
      return isNamespaced(draft, target) || flux.ready?.message.includes('namespace is not set') ? [] : [target];
    const clusterScoped = targetOf(target, '', target.name);
    return [!flux.kubeConfig && draft.world.get(clusterScoped.id) ? clusterScoped : target];
  });
}
