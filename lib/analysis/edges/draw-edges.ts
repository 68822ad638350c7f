import { isApplier, type FluxObject } from '../../flux/flux-object';
import type { KubeObject } from '../../kube/object';
import { interruptedFailure, progressAtRest, progressAtWork, type Progress } from '../../flux/progress';
import { linkApplyError } from '../tracers/apply-errors';
import { linkDependencies } from './dependencies';
import { linkHealthChecks } from './health-checks';
import { linkInputs } from './inputs';
import { ownVerdict } from '../states/flux-status';
import { linkSources } from './sources';
import { isHealthFailure } from './wait';
import { quote, say } from '../../report/sentence';
import type { Draft } from '../tracers/graph-builder';
import { PLAIN, type FluxVertex, type Link, type Verdict, type Vertex } from '../graph/graph';

/** Read from a checkout or from `flux export`: no API server has seen it. */
export const isDeclared = ({ world }: Draft, { status, metadata }: KubeObject): boolean =>
  world.coverage.origin === 'repository' ||
  (status == null && !metadata.creationTimestamp && !metadata.resourceVersion);

export const DECLARED: Verdict = { state: 'declared', message: 'Declared; it has no status here', why: PLAIN };

function declaredVerdict({ repository }: Draft, { id, suspended }: FluxObject): Verdict {
  const reason = repository?.unresolved[id];
  if (reason && !repository.applies[id])
    return { state: 'unknown', message: say`Not read: ${quote(id, reason)}`, why: PLAIN };
  if (reason)
    return { ...DECLARED, message: say`${suspended ? 'Suspended, and not' : 'Not'} wholly read: ${quote(id, reason)}` };
  return suspended ? { ...DECLARED, message: 'Declared as suspended' } : DECLARED;
}

function linkGates(draft: Draft, vertex: FluxVertex, atGates: boolean): void {
  linkSources(draft, vertex, atGates);
  linkDependencies(draft, vertex, atGates);
}

const isMereRerun = ({ gate, to: { progress, known } }: Link) =>
  !gate && progress?.phase === 'ready' && progress.atWork && !known?.flux?.suspended;

/** A retry that meets a dependency's routine re-run overwrites the failure with a wait, but mends nothing. */
function restoreFailure(vertex: FluxVertex, progress: Progress, before: Progress | undefined): void {
  const failure = interruptedFailure(vertex.known.flux, vertex.offered, before);
  if (!failure || vertex.links.some((link) => link.holds && !isMereRerun(link))) return;
  for (const link of vertex.links) link.holds = false;
  vertex.progress = { ...progress, failure };
}

function judge(draft: Draft, vertex: FluxVertex, last: Draft | undefined): void {
  const { flux } = vertex.known;
  const active = !flux.suspended && !flux.deleting;
  const waiting = active && vertex.progress?.phase === 'waiting' ? vertex.progress : undefined;
  if (waiting) {
    linkGates(draft, vertex, true);
    restoreFailure(vertex, waiting, last?.find(flux.id)?.progress);
  }
  const { progress } = vertex;
  // A release that was rolled back is the cause itself, whatever made it fail.
  const failure = active && !progress?.failure?.remedy ? progress?.failure : undefined;
  const error = failure && !isHealthFailure(flux, failure) ? failure : undefined;
  const ofInputs = linkInputs(draft, vertex, error);
  const ofHealth = isApplier(flux) ? linkHealthChecks(draft, vertex) : undefined;
  const outcome = ofInputs ?? ofHealth ?? (error && linkApplyError(draft, vertex, error));
  const freeToRetry = outcome === 'recovered' && !failure?.final;
  const isIdle = active && !!progress && !progress.atWork && progress.phase !== 'ready';
  if (!waiting) linkGates(draft, vertex, isIdle && (!progress.failure || freeToRetry));
  vertex.verdict = progress ? ownVerdict(draft, vertex, progress, outcome) : declaredVerdict(draft, flux);
}

function clockStartOf(
  draft: Draft,
  progress: Progress,
  before: Vertex | undefined,
  last: Draft | undefined,
): number | undefined {
  if (!before?.progress || progress.phase === 'ready') return undefined;
  if (before.progress.generation !== progress.generation) return draft.now;
  return before.state === 'blocked' ? last?.now : before.clockStart;
}

/** Draws the edges of every Flux object, and gives each the verdict that stands if none of them blocks. */
export function judgeFluxObjects(draft: Draft, last: Draft | undefined): void {
  const { world } = draft;
  for (const vertex of draft.fluxVertices) {
    const { flux, object } = vertex.known;
    vertex.offered = world.sourceOf(flux)?.artifact;
    if (isDeclared(draft, object)) continue;
    vertex.progress = progressAtRest(flux);
    if (vertex.progress?.phase === 'ready') continue;
    const before = last?.find(flux.id);
    vertex.progress ??= progressAtWork(flux, {
      offered: vertex.offered,
      before: before?.progress,
      events: () => world.eventsOf(flux.id),
    });
    vertex.clockStart = clockStartOf(draft, vertex.progress, before, last);
  }
  for (const vertex of draft.fluxVertices) judge(draft, vertex, last);
}
