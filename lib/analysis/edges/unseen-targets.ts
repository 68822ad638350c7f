import { isFluxKind } from '../../flux/kinds';
import { isHelmRelease, releaseNamespace } from '../../flux/kinds/helm-release';
import { saysKindUnknown } from '../../flux/messages/errors';
import { isCustomResource } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { type EdgeSpec, NOT_FOUND, TO_COME } from '../graph/edge-facts';
import { findFlux, type FluxEntry, type IndexedCluster } from '../index/index-cluster';
import { healthHold, type HealthWait, isSuspect } from './health-wait';

const REPORTED = 'Flux has not found it healthy';

/** The release that had an absent target and has failed; or else those beside it that have installed nothing yet. */
function wouldBeMakers(cluster: IndexedCluster, waiter: FluxEntry, target: Target): FluxEntry[] {
  const { ownership } = cluster;
  const lister = ownership.listedBy(target.id);
  if (lister && lister.id !== waiter.id && isHelmRelease(lister.flux) && lister.progress?.failure) return [lister];
  return ownership
    .appliedBy(waiter)
    .flatMap(({ id }) => findFlux(cluster, id) ?? [])
    .filter(({ flux }) => isHelmRelease(flux) && releaseNamespace(flux) === target.namespace && !flux.kubeConfig)
    .filter((maker) => maker.flux.ready?.status !== 'True' && !ownership.appliedBy(maker).length);
}

/** A health check on something that is absent, or that cannot be seen. */
export function edgesToUnseenTarget(
  cluster: IndexedCluster,
  waiter: FluxEntry,
  to: Target,
  wait: HealthWait | undefined,
): EdgeSpec[] {
  const { index, ownership } = cluster;
  const seen = wait?.named.get(to.id)?.status;
  const controllerSeesIt = !!seen && seen !== 'NotFound' && index.mayLack(to);
  const saidAbsent =
    seen === 'NotFound' || (!!seen && saysKindUnknown(waiter.progress?.failure?.message ?? '', to.kind));
  const notFound = saidAbsent || (!!wait && index.presenceOf(to) === 'absent' && !controllerSeesIt);
  const check = { to, type: 'healthCheck' } as const;
  if (!wait) return [check];
  if (!notFound) return [{ ...check, hold: isSuspect(wait, to.id) ? healthHold(wait, to.id, REPORTED) : undefined }];

  const makers = wouldBeMakers(cluster, waiter, to).map(({ target }): EdgeSpec => ({
    to: target,
    type: 'needs',
    hold: { is: 'not-ready', reason: 'it has not installed the health-checked object' },
  }));
  if (makers.length) return [...makers, { ...check, facts: TO_COME }];
  // An operator may yet make it from one of the custom resources beside it.
  const mayMakeIt = (entry: Target) => entry.id === to.id || isCustomResource(entry) || isFluxKind(entry);
  const mayCome = !wait.failed && !wait.overrun && ownership.appliedBy(waiter).some(mayMakeIt);
  return [
    { ...check, hold: healthHold(wait, to.id, NOT_FOUND.reason, 'not-found'), facts: mayCome ? TO_COME : undefined },
  ];
}

export function remoteHealthEdges(
  remote: Target,
  explicit: readonly Target[],
  wait: HealthWait | undefined,
): EdgeSpec[] {
  const named = [...(wait?.named.values() ?? [])].map(({ target }) => target);
  return [...explicit, ...named].map((to) => ({
    to,
    remote,
    type: 'healthCheck',
    hold: wait && isSuspect(wait, to.id) ? healthHold(wait, to.id, REPORTED) : undefined,
  }));
}
