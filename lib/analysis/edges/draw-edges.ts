import { isHealthFailure } from '../../flux/failure';
import { isApplier } from '../../flux/flux-object';
import type { Progress } from '../../flux/progress';
import type { Target } from '../../kube/ref';
import type { AnalysisInput } from '../analyse';
import type { EdgeSpec } from '../graph/edge-facts';
import type { Graph, GraphNode } from '../graph/graph';
import type { KindRead } from '../graph/reads';
import { Clock } from '../index/clock';
import { findFlux, type FluxEntry, type IndexedCluster } from '../index/index-cluster';
import { gateEdges, isAtGates } from './gates';
import { healthEdges } from './health-checks';
import { inputEdges } from './inputs';
import { providerEdges } from './providers';
import { releaseAttemptOf } from './remediation';
import { untouchedSince } from './untouched';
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
}

export interface DeclaredEdges {
  /** By the position of each Flux object. */
  readonly needs: readonly DeclaredNeeds[];
  readonly notableWorkloads: readonly Target[];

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

function needsOf(cluster: IndexedCluster, clock: Clock, given: FluxEntry, last: Graph | undefined): DeclaredNeeds {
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
  return {
    edges: [
      ...(gates?.edges ?? gateEdges(context, entry, isAtGates(entry, recovered))),
      ...inputs.edges,
      ...(health?.edges ?? []),
    ],
    progress,
    error: outcome ? undefined : error,
    attempt,
    recovered,
    providers: providerEdges(context, entry),
    workloads: workloadsOf(context, entry),
    reads,
  };
}

/** Stage 2: the edges of every Flux object, with each gate recomputed as its controller would. */
export function drawEdges(cluster: IndexedCluster, previous: AnalysisInput['previous']): DeclaredEdges {
  const clock = new Clock(cluster.now);
  const { graph: last, declared } = previous ?? {};
  const isUntouched = last && declared && untouchedSince(cluster, last);
  const needs = cluster.fluxNodes.map(
    (entry) => (isUntouched?.(entry) && declared?.needs[entry.position]) || needsOf(cluster, clock, entry, last),
  );
  const workloads = notableWorkloads(cluster, needs, clock);
  return { needs, notableWorkloads: workloads, recheckAt: clock.recheckAt };
}
