import type { FluxObject } from '../../flux/flux-object';
import { isHelmRelease } from '../../flux/kinds/helm-release';
import { lacksNamespace } from '../../flux/messages/health';
import { at } from '../../kube/fields';
import { CRD, type GroupKind, hasHealth, isKind, isService } from '../../kube/group-kind';
import { expressionsFor, healthByExpressions } from '../../kube/health/expressions';
import { current } from '../../kube/health/health';
import { type Target, targetOf } from '../../kube/ref';
import type { Judgement } from '../graph/edge-facts';
import { ClusterIndex } from '../index/cluster-index';
import { fluxMinor } from '../index/flux-version';
import type { IndexedCluster } from '../index/index-cluster';
import { type IndexedObject, polledHealth } from '../index/indexed-object';

/** Helm's own wait, the only one before Flux 2.8, takes every custom resource for ready. */
export function usesLegacyWait({ index }: IndexedCluster, flux: FluxObject): boolean {
  if (!isHelmRelease(flux)) return false;
  const strategy = at(flux.spec, 'waitStrategy', 'name');
  return strategy ? strategy === 'legacy' : fluxMinor(index) < 8;
}

const isKnownToLegacyWait = (kind: GroupKind) => hasHealth(kind) || isService(kind) || isKind(kind, CRD);

const UNCHECKED: Judgement = { health: { status: 'Current', message: 'Helm does not check this kind', vacuous: true } };
const SKIPPED: Judgement = { health: current('Helm does not wait for it') };

/** A target's health as this waiter's controller would find it. */
export function judgeTarget(cluster: IndexedCluster, waiter: FluxObject, indexed: IndexedObject): Judgement {
  const { target, object } = indexed;
  if (usesLegacyWait(cluster, waiter) && !isKnownToLegacyWait(target)) return UNCHECKED;
  if (waiter.rules.applies?.skips?.(waiter, target, object)) return SKIPPED;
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
