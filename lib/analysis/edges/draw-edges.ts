import { earliest } from '../../base/duration';
import { tight } from '../../base/memo';
import { isHealthFailure } from '../../flux/failure';
import { isApplier } from '../../flux/flux-object';
import type { Progress } from '../../flux/progress';
import { isPod } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import { sameJson } from '../../report/same-json';
import type { EdgeSpec } from '../graph/edge-facts';
import type { Graph, GraphNode } from '../graph/graph';
import { distinctKinds, type KindRead } from '../graph/reads';
import { Clock } from '../index/clock';
import { findFlux, type FluxEntry, type IndexedCluster } from '../index/index-cluster';
import { gateEdges, isAtGates } from './gates';
import { healthEdges } from './health-checks';
import { inputEdges } from './inputs';
import { providerEdges } from './providers';
import { releaseAttemptOf } from './remediation';
import { notableWorkloads, type OwnWorkloads, workloadsOf } from './workloads';

/** What the modules of this stage share. */
export interface EdgeContext {
  readonly cluster: IndexedCluster;
  readonly clock: Clock;
  /** Asks for a kind to be read. */
  read(kind: KindRead): void;
}

/** The edges of one gate or wait, and whether they account for the object's failure. */
export interface Drawn {
  readonly edges: readonly EdgeSpec[];
  /** `blocked`: it lies in another node, and an edge says so. `recovered`: it lay in another node, which is well again. */
  readonly failure?: 'blocked' | 'recovered';
}

/** What one Flux object's spec and status say that it needs. */
export interface DeclaredNeeds extends Pick<GraphNode, 'progress' | 'error' | 'recovered' | 'attempt'> {
  readonly edges: readonly EdgeSpec[];
  /** To the providers of the CRDs and namespaces that it uses. */
  readonly providers: readonly EdgeSpec[];
  readonly workloads: OwnWorkloads;
  readonly reads: readonly KindRead[];
  /** These stand until the object, or something that it applies or has an edge to, changes. */
  readonly isSettled: boolean;
  readonly recheckAt: number | undefined;
}

export interface DeclaredEdges {
  /** By the position of each Flux object. */
  readonly needs: readonly DeclaredNeeds[];
  readonly notableWorkloads: readonly Target[];
  readonly kinds: readonly KindRead[];
  readonly recheckAt: number | undefined;
}

function isMereRerun(cluster: IndexedCluster, { hold, to }: EdgeSpec): boolean {
  const { progress, flux } = findFlux(cluster, to.id) ?? {};
  return (
    hold?.is !== 'revision' &&
    hold?.is !== 'expression' &&
    progress?.phase === 'ready' &&
    progress.atWork &&
    !flux?.suspended
  );
}

/** A retry that meets a dependency's routine re-run overwrites the failure with a wait, but mends nothing. */
function atGates(context: EdgeContext, waiter: FluxEntry, progress: Progress, before: Progress | undefined) {
  const { flux, offered } = waiter;
  const edges = gateEdges(context, waiter, true);
  const failure = flux.rules.progress.failureBehindGate?.(flux, offered, before);
  if (!failure || edges.some((edge) => !edge.from && edge.hold && !isMereRerun(context.cluster, edge)))
    return { edges, entry: waiter };
  return {
    edges: edges.map((edge) => (edge.from ? edge : { ...edge, hold: undefined })),
    entry: { ...waiter, progress: { ...progress, failure } },
  };
}

/** Whether all that its needs follow from will tell of a change: what it lacks or selects by label has no edge to do so. */
function isAtRest({ index, ownership }: IndexedCluster, entry: FluxEntry, reads: readonly KindRead[]): boolean {
  const { flux, progress } = entry;
  if (!progress || progress.atWork || progress.failure || flux.kubeConfig || flux.spec.inputsFrom) return false;
  if (progress.phase !== 'ready' && progress.phase !== 'waiting') return false;
  const isPresent = ({ id }: Target) => index.get(id);
  if (!flux.sources.every(isPresent) || !flux.healthChecks.every(isPresent)) return false;
  return !reads.some(isPod) && !ownership.appliedBy(entry).some(isPod);
}

function needsOf(cluster: IndexedCluster, given: FluxEntry, last: Graph | undefined): DeclaredNeeds {
  const clock = new Clock(cluster.now);
  const reads: KindRead[] = [];
  const context: EdgeContext = { cluster, clock, read: (kind) => void reads.push(kind) };
  const { flux } = given;
  const active = !flux.suspended && !flux.deleting;
  const gates =
    active && given.progress?.phase === 'waiting'
      ? atGates(context, given, given.progress, last && findFlux(last, flux.id)?.progress)
      : undefined;
  const entry = gates?.entry ?? given;
  const { progress } = entry;

  // A release that was rolled back is the cause itself, whatever made it fail.
  const failure = active && !progress?.failure?.remedy ? progress?.failure : undefined;
  const error = failure && !isHealthFailure(flux, failure) ? failure : undefined;
  const inputs = inputEdges(context, entry, error);
  const awaited = isApplier(flux) ? healthEdges(context, entry) : undefined;
  const attempt =
    active && progress?.phase !== 'ready'
      ? releaseAttemptOf(context.cluster, entry, awaited?.edges ?? [], last && findFlux(last, flux.id))
      : undefined;
  const health: Drawn | undefined = attempt?.remedy
    ? { edges: awaited?.edges.map((edge) => ({ ...edge, hold: undefined })) ?? [] }
    : awaited;
  const outcome = inputs.failure ?? health?.failure;
  const recovered = outcome === 'recovered';
  const atStart = gates?.edges ?? gateEdges(context, entry, isAtGates(entry, recovered));
  const providers = providerEdges(context, entry);
  const workloads = workloadsOf(context, entry);
  const { recheckAt } = clock;
  return {
    edges: atStart.concat(inputs.edges, health?.edges ?? []),
    progress,
    error: outcome ? undefined : error,
    attempt,
    recovered,
    providers,
    workloads,
    reads: tight(reads),
    isSettled: isAtRest(cluster, entry, reads) && !recheckAt && !workloads.unhealthy.length && !workloads.absent.length,
    recheckAt,
  };
}

/** Stage 2: the edges of every Flux object, with each gate recomputed as its controller would. */
export function drawEdges(
  cluster: IndexedCluster,
  last: Graph | undefined,
  kept: DeclaredEdges | undefined,
): DeclaredEdges {
  const needs = kept?.needs.slice() ?? [];
  for (const entry of cluster.activeFlux) needs[entry.position] = needsOf(cluster, entry, last);
  const readsTheSame = cluster.activeFlux.every(({ position }) =>
    sameJson(needs[position]?.reads, kept?.needs[position]?.reads),
  );
  const clock = new Clock(cluster.now);
  return {
    needs,
    notableWorkloads: notableWorkloads(cluster, needs, clock),
    kinds: kept && readsTheSame ? kept.kinds : distinctKinds(needs.map(({ reads }) => reads)),
    recheckAt: cluster.activeFlux.reduce(
      (first, { position }) => earliest(first, needs[position]?.recheckAt),
      clock.recheckAt,
    ),
  };
}
