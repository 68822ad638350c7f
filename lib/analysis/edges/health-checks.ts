import { isCustomResource, isFluxKind, WORKLOAD_KINDS } from '../../flux/kinds';
import type { Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { Claim, FluxVertex } from '../graph/graph';
import type { Known } from '../index/indexed-object';
import { explicitTargets, hasHealth, judgeTarget, usesLegacyWait } from './health-targets';
import type { Outcome } from './outcome';
import { linkRemote, linkUnseen } from './unseen-targets';
import { holding, isSuspect, releaseNamespace, waitOf, type Wait } from './wait';

const MOST_UNREADABLE = 5;
const canBeUnhealthy = (target: Target) => hasHealth(target) || isFluxKind(target) || isCustomResource(target);
const NOT_JUDGED = { health: undefined, readings: [] };

function linkPresent(draft: Draft, vertex: FluxVertex, known: Known, explicit: boolean, wait: Wait | undefined): void {
  const { target } = known;
  const { health, readings } = vertex.progress ? judgeTarget(draft, vertex.known.flux, known) : NOT_JUDGED;
  const passes = health ? health.status === 'Current' : !wait || !isSuspect(wait, target.id);
  if (passes && !explicit && !known.flux && !isCustomResource(target)) return;
  const claim: Claim = { health, readings, weak: health?.vacuous && target.kind !== 'HelmRepository' };
  if (wait && !passes) {
    Object.assign(claim, holding(wait, target.id, known.flux ? 'it is not ready' : 'it is not healthy'));
    if (known.flux && !readings.length) claim.holds = 'unless-ready';
  }
  draft.link(vertex, draft.vertex(target), 'healthCheck', claim);
}

function linkLocal(
  draft: Draft,
  vertex: FluxVertex,
  explicit: readonly Target[],
  applied: readonly Target[],
  wait: Wait | undefined,
): void {
  const { flux } = vertex.known;
  const unreadable: Target[] = [];
  const visit = (target: Target, isExplicit: boolean, wait: Wait | undefined) => {
    if (target.id === flux.id) return;
    const matters = canBeUnhealthy(target);
    if (!isExplicit && !matters && (!wait || wait.routine)) return;
    // A first run is over in seconds, which is not worth a watch on every kind in it.
    if (isExplicit || matters || wait?.named.has(target.id)) draft.wants.kind(target, target.namespace);
    const known = draft.world.get(target.id);
    if (known) return linkPresent(draft, vertex, known, isExplicit, wait);
    const sight = draft.world.sight(target);
    // What a failed release lacks, only its next attempt can bring back.
    const isGone =
      flux.kind === 'HelmRelease' && sight === 'absent' && (target.kind === 'Job' || !draft.world.mayLack(target));
    if (isExplicit || (wait?.named.has(target.id) && !isGone)) return linkUnseen(draft, vertex, target, wait);
    if (matters && sight === 'forbidden') unreadable.push(target);
  };
  for (const target of explicit) visit(target, true, wait);
  for (const target of applied) visit(target, false, wait?.forHook ? undefined : wait);
  // A release's hooks are in no inventory.
  if (wait && flux.kind !== 'Kustomization') for (const { target } of wait.named.values()) visit(target, false, wait);
  if (!wait || wait.routine || wait.forHook || wait.named.size || vertex.links.some((link) => link.holds)) return;
  for (const target of unreadable.slice(0, MOST_UNREADABLE)) {
    draft.link(
      vertex,
      draft.vertex(target),
      'healthCheck',
      holding(wait, target.id, 'it cannot be read, and may be what is not healthy'),
    );
  }
}

const NOT_ABOUT_HEALTH = /forbidden|namespace is not set|can't determine status|retries exhausted/;

/** Whether what the failure blamed can be seen to be well now. */
function hasRecovered(draft: Draft, vertex: FluxVertex, targets: readonly Target[], wait: Wait): boolean {
  const { flux } = vertex.known;
  const failure = vertex.progress?.failure;
  if (flux.kubeConfig || wait.forHook || NOT_ABOUT_HEALTH.test(failure?.message ?? '')) return false;
  if (failure?.wordless && flux.kind !== 'Kustomization') return false;
  if (wait.named.size) return [...wait.named.keys()].every((id) => draft.world.get(id));
  const suspects = targets.filter(usesLegacyWait(draft, flux) ? hasHealth : canBeUnhealthy);
  return suspects.length > 0 && suspects.every(({ id }) => draft.world.get(id));
}

/** Draws what an applier waits for after it has applied: by `healthChecks`, by `wait`, or by Helm's wait. */
export function linkHealthChecks(draft: Draft, vertex: FluxVertex): Outcome {
  const { flux } = vertex.known;
  const explicit = explicitTargets(draft, flux);
  const applied = flux.waits ? draft.ownership.appliedBy(vertex) : [];
  const wait = waitOf(draft, vertex, flux.waits ? applied : flux.healthChecks);
  if (flux.kind === 'HelmRelease' && !flux.kubeConfig && (!flux.inventory || wait)) {
    for (const kind of WORKLOAD_KINDS) draft.wants.kind(kind, releaseNamespace(flux));
  }
  if (flux.kubeConfig) linkRemote(draft, vertex, flux.kubeConfig, explicit, wait);
  else linkLocal(draft, vertex, explicit, applied, wait);
  if (!wait?.failed) return undefined;
  if (vertex.links.some(({ holds, to }) => holds === true || (holds && to.progress?.phase !== 'ready')))
    return 'blocked';
  return hasRecovered(draft, vertex, [...explicit, ...applied], wait) ? 'recovered' : undefined;
}
