import { isHealthFailure } from '../../flux/failure';
import { isApplier } from '../../flux/flux-object';
import type { Progress } from '../../flux/progress';
import type { Target } from '../../kube/ref';
import type { AnalysisInput } from '../analyse';
import type { EdgeSpec } from '../graph/edge-facts';
import type { Graph, GraphNode } from '../graph/graph';
import type { KindRead } from '../graph/reads';
import { Clock } from '../index/clock';
import { fluxMinor } from '../index/flux-version';
import { findFlux, type FluxEntry, type IndexedCluster } from '../index/index-cluster';
import type { Touched } from '../index/touched';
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
  const isAtRest = !!progress && !progress.atWork && (progress.phase === 'ready' || progress.phase === 'waiting');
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
    // A failure depends on the time, and what it lacks or selects by label has no edge to tell of a change.
    isSettled: isAtRest && !progress.failure && given.offered !== undefined && !flux.spec.inputsFrom,
    workloads: workloadsOf(context, entry),
    reads,
  };
}

const hasSameRules = (cluster: IndexedCluster, last: Graph) =>
  cluster.repository === last.repository &&
  cluster.ownership.owners.tables === last.ownership.owners.tables &&
  fluxMinor(cluster.index) === fluxMinor(last.index);

/** Stage 2: the edges of every Flux object, with each gate recomputed as its controller would. */
export function drawEdges(
  cluster: IndexedCluster & { readonly touched: Touched | undefined },
  previous: AnalysisInput['previous'],
): DeclaredEdges {
  const clock = new Clock(cluster.now);
  const { graph: last, declared } = previous ?? {};
  const kept = last && hasSameRules(cluster, last) ? declared?.needs : undefined;
  const needs = cluster.fluxNodes.map((entry) => {
    const before = cluster.touched?.[entry.position] === 0 ? kept?.[entry.position] : undefined;
    return before?.isSettled ? before : needsOf(cluster, clock, entry, last);
  });
  const workloads = notableWorkloads(cluster, needs, clock);
  return { needs, notableWorkloads: workloads, recheckAt: clock.recheckAt };
}
