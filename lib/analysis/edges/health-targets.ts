import type { FluxObject } from '../../flux/flux-object';
import { hookEventsOf, isHelmRelease } from '../../flux/kinds/helm-release';
import { lacksNamespace, reportsStatusOf } from '../../flux/messages/health';
import { at, time } from '../../kube/fields';
import { isPod } from '../../kube/group-kind';
import { expressionsFor, healthByExpressions } from '../../kube/health/expressions';
import { current, failed, type Health, inProgress } from '../../kube/health/health';
import { helmWaitHealth, isKnownToHelmWait } from '../../kube/health/helm-wait';
import { type Target, targetOf } from '../../kube/ref';
import type { Judgement } from '../graph/edge-facts';
import { ClusterIndex } from '../index/cluster-index';
import { controllerOf } from '../index/controllers';
import { fluxMinor } from '../index/flux-version';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import { type IndexedObject, polledHealth } from '../index/indexed-object';

/** Helm's own wait, the only one before Flux 2.8, takes every custom resource for ready. */
export function usesLegacyWait({ index }: IndexedCluster, flux: FluxObject): boolean {
  if (!isHelmRelease(flux)) return false;
  const strategy = at(flux.spec, 'waitStrategy', 'name');
  if (strategy) return strategy === 'legacy';
  return fluxMinor(index) < 8 || !!controllerOf(index, flux)?.featureGates.has('UseHelm3Defaults');
}

const UNCHECKED: Judgement = { health: { status: 'Current', message: 'Helm does not check this kind', vacuous: true } };
const SKIPPED: Judgement = { health: current('Helm does not wait for it') };

/** kstatus passes a Pod that runs or has failed; a hook must succeed. */
function hookHealth(hook: IndexedObject, now: number): Health {
  const phase = isPod(hook.target) ? at(hook.object.status, 'phase') : undefined;
  if (phase === 'Failed') return failed('it ended with an error');
  return phase === 'Running' ? inProgress('it has not finished') : polledHealth(hook, now);
}

/** What `wait` covers: all that it applies, less what its apply left alone. */
export function awaitedTargets({ index, ownership }: IndexedCluster, waiter: FluxEntry): readonly Target[] {
  const { flux, progress } = waiter;
  const applied = flux.waits ? ownership.appliedBy(waiter) : [];
  const leavesAlone = flux.rules.applies?.leavesAlone;
  if (!leavesAlone || (!progress?.atWork && !progress?.failure) || fluxMinor(index) < 7) return applied;
  return applied.filter((target) => {
    const object = index.get(target.id)?.object;
    if (!object || !leavesAlone(object) || reportsStatusOf(progress.failure?.message ?? '', target)) return true;
    // The run that creates it does wait for it.
    return progress.atWork && (time(object.metadata.creationTimestamp) ?? 0) >= (flux.ready?.since ?? Infinity);
  });
}

/** A target's health as this waiter's controller would find it. */
export function judgeTarget(cluster: IndexedCluster, waiter: FluxObject, indexed: IndexedObject): Judgement {
  const { target, object } = indexed;
  const isLegacy = usesLegacyWait(cluster, waiter);
  if (isLegacy && !isKnownToHelmWait(target)) return UNCHECKED;
  // Helm always waits for a hook to end.
  if (isHelmRelease(waiter) && hookEventsOf(object).length) return { health: hookHealth(indexed, cluster.now) };
  if (waiter.rules.applies?.skips?.(waiter, target, object)) return SKIPPED;
  if (isLegacy) return { health: helmWaitHealth(target, object, polledHealth(indexed, cluster.now)) };
  const entry = expressionsFor(waiter.spec, target);
  return entry ? healthByExpressions(cluster.evaluator, entry, object) : { health: polledHealth(indexed, cluster.now) };
}

/** `healthChecks`, unless `wait` overrides them. An entry that lacks its namespace fails at once, and one too many is ignored. */
export function explicitTargets(index: ClusterIndex, flux: FluxObject): Target[] {
  if (flux.waits || !flux.rules.applies?.readsHealthChecks) return [];
  return flux.healthChecks.flatMap((target) => {
    if (!target.namespace)
      return index.isNamespaced(target) || lacksNamespace(flux.ready?.message ?? '') ? [] : [target];
    const clusterScoped = targetOf(target, '', target.name);
    return [!flux.kubeConfig && index.get(clusterScoped.id) ? clusterScoped : target];
  });
}
