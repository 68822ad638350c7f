import type { FluxObject } from '../../flux/flux-object';
import { type Progress, progressAtRest, progressAtWork } from '../../flux/progress';
import type { RepositoryFacts } from '../../flux/repository-facts';
import type { Evaluator } from '../../kube/health/evaluator';
import type { KubeObject } from '../../kube/object';
import type { NodeId, Target } from '../../kube/ref';
import type { AnalysisInput } from '../analyse';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { ClusterIndex } from './cluster-index';
import type { IndexedObject } from './indexed-object';
import { ownersIn } from './owners';
import { Ownership } from './ownership';
import { type Touched, touchedSince } from './touched';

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
  readonly fluxNodes: readonly Flux[];
  readonly ownership: Ownership<Flux>;
}

export const findFlux = <Flux extends FluxEntry>(
  { index, fluxNodes }: IndexedCluster<Flux>,
  id: NodeId,
): Flux | undefined => fluxNodes[index.positionOf(id) ?? -1];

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
export function indexCluster(
  { objects, coverage, now, evaluator, repository }: Omit<AnalysisInput, 'previous'>,
  last: ResolvedGraph | undefined,
): IndexedCluster & { readonly touched: Touched | undefined } {
  const index = new ClusterIndex(objects, coverage, last?.index);
  const touched = last && touchedSince(index, last);
  const fluxNodes = index.indexedFlux.map((indexed, position): FluxEntry => {
    const before = touched?.[position] === 0 ? last?.fluxNodes[position] : undefined;
    if (!before?.progress || before.progress.atWork) return entryOf(index, indexed, position, now, last);
    const { id, target, flux, offered } = before;
    // A failure behind a gate was added by a later stage.
    const progress = (before.progress.failure && progressAtRest(flux)) ?? before.progress;
    const clockStart = clockStartOf(progress, now, before, last?.now);
    return { id, position, target, indexed, flux, progress, offered, clockStart };
  });
  const ownership = new Ownership(ownersIn(index, repository, last), fluxNodes);
  return { index, now, evaluator, repository, fluxNodes, ownership, touched };
}
