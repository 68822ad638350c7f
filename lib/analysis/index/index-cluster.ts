import type { FluxObject } from '../../flux/flux-object';
import { type Progress, progressAtRest, progressAtWork } from '../../flux/progress';
import type { RepositoryFacts } from '../../flux/repository-facts';
import type { Evaluator } from '../../kube/health/evaluator';
import type { KubeObject } from '../../kube/object';
import type { NodeId, Target } from '../../kube/ref';
import type { AnalysisInput } from '../analyse';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { type Basis, basisFor } from './basis';
import { ClusterIndex } from './cluster-index';
import type { IndexedObject } from './indexed-object';
import { ownersIn, updatedOwners } from './owners';
import { Ownership } from './ownership';

/** A Flux object, and where it stands in its own loop. */
export interface FluxEntry {
  readonly id: NodeId;
  /** Its place among the Flux objects, by id. */
  readonly position: number;
  readonly target: Target;
  readonly indexed: IndexedObject;
  readonly flux: FluxObject;
  /** Undefined where it is only declared. */
  readonly progress: Progress | undefined;
  /** The revision that its source holds. */
  readonly offered: string | undefined;
  /** When it was last seen blocked, or first seen with a new generation. */
  readonly clockStart: number | undefined;
}

/** What every stage may read. The later ones know more of each Flux object. */
export interface IndexedCluster<Flux extends FluxEntry = FluxEntry> {
  readonly index: ClusterIndex;
  readonly now: number;
  readonly evaluator: Evaluator;
  readonly repository: RepositoryFacts | undefined;
  /** All of them, by id. */
  readonly fluxNodes: readonly Flux[];
  /** Those that this analysis works out anew, by id. The others are Ready or at a shut gate, as they were. */
  readonly activeFlux: readonly Flux[];
  readonly ownership: Ownership<Flux>;
  fluxAt(position: number): Flux | undefined;
}

export function findFlux<Flux extends FluxEntry>(cluster: IndexedCluster<Flux>, id: NodeId): Flux | undefined {
  const position = cluster.index.positionOf(id);
  return position === undefined ? undefined : cluster.fluxAt(position);
}

/** Read from a checkout or from `flux export`: no API server has seen it. */
export const isDeclared = ({ coverage }: ClusterIndex, { status, metadata }: KubeObject): boolean =>
  coverage.origin === 'repository' || (status == null && !metadata.creationTimestamp && !metadata.resourceVersion);

function clockStartOf(progress: Progress, now: number, before: FluxNode | undefined, lastLook: number | undefined) {
  if (!before?.progress || progress.phase === 'ready') return undefined;
  if (before.progress.generation !== progress.generation) return now;
  return before.state === 'blocked' ? lastLook : before.clockStart;
}

function entryOf(
  index: ClusterIndex,
  indexed: IndexedObject,
  position: number,
  now: number,
  last?: ResolvedGraph,
): FluxEntry {
  const { target, object } = indexed;
  const flux = indexed.flux as FluxObject;
  const offered = index.sourceOf(flux)?.artifact;
  const declared = isDeclared(index, object);
  const atRest = declared ? undefined : progressAtRest(flux);
  const before = last && atRest?.phase !== 'ready' ? findFlux(last, flux.id) : undefined;
  const progress = declared
    ? undefined
    : (atRest ?? progressAtWork(flux, { offered, before: before?.progress, events: () => index.eventsOf(flux.id) }));
  const clockStart = progress && clockStartOf(progress, now, before, last?.now);
  return { id: flux.id, position, target, indexed, flux, progress, offered, clockStart };
}

/** Stage 1: the objects by id and kind, who applies what, and where each Flux object stands. */
export function indexCluster(input: AnalysisInput): { cluster: IndexedCluster; basis: Basis | undefined } {
  const { objects, coverage, now, evaluator, repository, previous, carryover = previous?.carryover } = input;
  const index = new ClusterIndex(objects, coverage, carryover?.graph.index);
  const basis = carryover && basisFor(index, input, carryover);

  const positions = basis && [...basis.stale].flatMap((id) => index.positionOf(id) ?? []).sort((a, b) => a - b);
  const entryAt = (position: number) =>
    entryOf(index, index.all()[position] as IndexedObject, position, now, previous?.graph);
  const activeFlux = positions?.map(entryAt) ?? index.indexedFlux.map((_, position) => entryAt(position));
  const fluxNodes = basis?.entries.slice() ?? activeFlux;
  if (basis) for (const entry of activeFlux) fluxNodes[entry.position] = entry;

  const owners = basis
    ? (basis.newOwners ?? updatedOwners(basis.owners, index, repository, activeFlux))
    : ownersIn(index, repository);
  const fluxAt = elementOf(fluxNodes);
  const ownership = new Ownership(owners, fluxAt);
  return { cluster: { index, now, evaluator, repository, fluxNodes, activeFlux, ownership, fluxAt }, basis };
}

/** It stands apart so that the closure does not hold the last analysis. */
const elementOf = (entries: readonly FluxEntry[]) => (position: number) => entries[position];
