import { isFluxKind } from '../../flux/kinds';
import { isHelmRelease, releaseNamespace } from '../../flux/kinds/helm-release';
import { isHelmRepository } from '../../flux/kinds/sources';
import { blamesNoTarget } from '../../flux/messages/health';
import { readability } from '../../kube/coverage';
import { core, hasHealth, isCustomResource, isJob, isService, WORKLOAD_KINDS } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import type { EdgeSpec } from '../graph/edge-facts';
import { kindsIn } from '../graph/reads';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';
import type { Drawn, EdgeContext } from './draw-edges';
import { awaitedTargets, explicitTargets, judgeTarget, usesLegacyWait } from './health-targets';
import { healthHold, type HealthWait, healthWaitOf, isSuspect } from './health-wait';
import { holdsFirmly } from './holds';
import { edgesToUnseenTarget, remoteHealthEdges } from './unseen-targets';

const MOST_UNREADABLE = 5;

const ALSO_AWAITED_BY_HELM = [core('Service'), core('PersistentVolumeClaim')];

const canBeUnhealthy = (target: Target) => hasHealth(target) || isFluxKind(target) || isCustomResource(target);

function edgeToPresent(
  cluster: IndexedCluster,
  waiter: FluxEntry,
  indexed: IndexedObject,
  isExplicit: boolean,
  wait: HealthWait | undefined,
): EdgeSpec | undefined {
  const { target: to, flux } = indexed;
  const judgement = waiter.progress ? judgeTarget(cluster, waiter.flux, indexed) : {};
  const { health, readings } = judgement;
  const passes = health ? health.status === 'Current' : !wait || !isSuspect(wait, to.id);
  if (passes && !isExplicit && !flux && !isCustomResource(to)) return undefined;
  const hold =
    wait && !passes
      ? healthHold(
          wait,
          to.id,
          flux ? 'it is not ready' : 'it is not healthy',
          flux && !readings?.length ? 'unless-ready' : 'not-ready',
        )
      : undefined;
  return {
    to,
    type: 'healthCheck',
    hold,
    weak: health?.vacuous && !isHelmRepository(to),
    facts: { is: 'health-check', judgement },
  };
}

function localEdges(
  { cluster, read }: EdgeContext,
  waiter: FluxEntry,
  explicit: readonly Target[],
  applied: readonly Target[],
  wait: HealthWait | undefined,
): EdgeSpec[] {
  const { index } = cluster;
  const { flux } = waiter;
  const edges: EdgeSpec[] = [];
  const unreadable: Target[] = [];
  const visit = (target: Target, isExplicit: boolean, wait: HealthWait | undefined) => {
    if (target.id === flux.id) return;
    const matters = canBeUnhealthy(target) || (isService(target) && !!wait && usesLegacyWait(cluster, flux));
    if (!isExplicit && !matters && (!wait || wait.routine)) return;
    // A first run is over in seconds, which is not worth a watch on every kind in it.
    if (isExplicit || matters || wait?.named.has(target.id)) read(target);
    const indexed = index.get(target.id);
    if (indexed) {
      const edge = edgeToPresent(cluster, waiter, indexed, isExplicit, wait);
      return void (edge && edges.push(edge));
    }
    const presence = index.presenceOf(target);
    // What a failed release lacks, only its next attempt can bring back.
    const isGone = isHelmRelease(flux) && presence === 'absent' && (isJob(target) || !index.mayLack(target));
    if (isExplicit || (wait?.named.has(target.id) && !isGone))
      edges.push(...edgesToUnseenTarget(cluster, waiter, target, wait));
    else if (matters && presence === 'forbidden') unreadable.push(target);
  };

  for (const target of explicit) visit(target, true, wait);
  for (const target of applied) visit(target, false, wait?.forHook ? undefined : wait);
  for (const target of wait?.hooks ?? []) visit(target, false, wait);
  if (wait && !flux.rules.applies?.inventoryIsComplete)
    for (const { target } of wait.named.values()) visit(target, false, wait);

  if (!wait || wait.routine || wait.forHook || wait.named.size || edges.some(({ hold }) => hold)) return edges;
  const suspects = unreadable.slice(0, MOST_UNREADABLE).map((to): EdgeSpec => ({
    to,
    type: 'healthCheck',
    hold: healthHold(wait, to.id, 'it cannot be read, and may be the unhealthy one'),
  }));
  return [...edges, ...suspects];
}

/** Whether what the failure blamed can be seen to be well now. */
function hasRecovered(
  cluster: IndexedCluster,
  { flux, progress }: FluxEntry,
  targets: readonly Target[],
  wait: HealthWait,
): boolean {
  const { index } = cluster;
  const failure = progress?.failure;
  if (flux.kubeConfig || wait.forHook || blamesNoTarget(failure?.message ?? '')) return false;
  if (failure?.wordless && !flux.rules.applies?.inventoryIsComplete) return false;
  if (wait.named.size) return [...wait.named.keys()].every((id) => index.get(id));
  const isLegacy = usesLegacyWait(cluster, flux);
  // Helm's own wait names nothing, and may have been for a Service.
  const services = readability(index.coverage, { ...core('Service'), namespace: releaseNamespace(flux) });
  if (isLegacy && (services === 'forbidden' || services === 'pending')) return false;
  const suspects = targets.filter(isLegacy ? hasHealth : canBeUnhealthy);
  return suspects.length > 0 && suspects.every(({ id }) => index.get(id));
}

/** What an applier waits for after it has applied: by `healthChecks`, by `wait`, or by Helm's wait. */
export function healthEdges(context: EdgeContext, waiter: FluxEntry): Drawn {
  const { cluster, read } = context;
  const { flux } = waiter;
  const explicit = explicitTargets(cluster.index, flux);
  const applied = awaitedTargets(cluster, waiter);
  const wait = healthWaitOf(context, waiter, flux.waits ? applied : flux.healthChecks);
  if (isHelmRelease(flux) && !flux.kubeConfig && (!flux.inventory || wait))
    kindsIn(releaseNamespace(flux), ...WORKLOAD_KINDS, ...(wait ? ALSO_AWAITED_BY_HELM : [])).forEach(read);

  const edges = flux.kubeConfig
    ? remoteHealthEdges(flux.kubeConfig, explicit, wait)
    : localEdges(context, waiter, explicit, applied, wait);
  if (!wait?.failed) return { edges };
  if (edges.some((edge) => holdsFirmly(cluster, edge))) return { edges, failure: 'blocked' };
  return { edges, failure: hasRecovered(cluster, waiter, [...explicit, ...applied], wait) ? 'recovered' : undefined };
}
