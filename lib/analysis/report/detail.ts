import { conditionsOf } from '../../kube/conditions';
import { isoTime } from '../../base/duration';
import { at, text } from '../../kube/fields';
import type { FluxObject } from '../../flux/flux-object';
import type { NodeId, Target } from '../../kube/ref';
import { commitUrl } from '../../flux/revision';
import { read, type Reading } from '../../kube/health/expressions';
import { revisionOf } from '../states/flux-status';
import { statusOf } from '../edges/health-targets';
import type { ExpressionReading, NodeDetail } from '../../report/node-detail';
import type { State } from '../../report/report';
import type { Draft } from '../tracers/graph-builder';
import { isFluxVertex, type Link, type Vertex } from '../graph/graph';

const MOST_EVENTS = 40;
const MOST_EXPRESSIONS = 100;

const timeOf = (moment: number | undefined) => (moment === undefined ? undefined : isoTime(moment));

function eventsOf({ world }: Draft, { id, target, known, remote }: Vertex): NodeDetail['events'] {
  if (remote) return [];
  const subjects = new Map([
    [id, target],
    ...(known ? world.podsOf(known) : []).map((pod) => [pod.target.id, pod.target] as const),
  ]);
  return [...subjects.keys()]
    .flatMap((subject) => world.eventsOf(subject))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, MOST_EVENTS)
    .map(({ type, reason, message, count, at: moment, about }) => ({
      type,
      reason,
      message,
      count,
      at: timeOf(moment),
      object: about,
    }));
}

function revisionsOf({ world }: Draft, flux: FluxObject): NodeDetail['revision'] {
  const source = flux.artifact === undefined ? world.sourceOf(flux) : flux;
  const applied = revisionOf(flux) || undefined;
  const available = source === flux ? undefined : source?.artifact;
  if (!applied && !available) return undefined;
  const url = source?.kind === 'GitRepository' ? text(source.spec.url) : '';
  const link = (revision: string | undefined) => (revision ? commitUrl(url, revision) : undefined);
  // An OCI artifact built from Git says so in its metadata.
  const origin = (name: string) => text(at(source?.status.artifact, 'metadata', `org.opencontainers.image.${name}`));
  const ofArtifact = commitUrl(origin('source'), origin('revision'));
  return {
    applied,
    available,
    appliedUrl: link(applied) ?? (applied === source?.artifact ? ofArtifact : undefined),
    availableUrl: available && (link(available) ?? ofArtifact),
    source: source?.id,
  };
}

function stateOfEntry(draft: Draft, owner: Vertex, entry: Target): State {
  if (owner.known?.flux?.kubeConfig) return 'unknown';
  const node = draft.find(entry.id);
  if (node && !node.remote) return node.state;
  if (owner.state === 'declared') return 'declared';
  const known = draft.world.get(entry.id);
  if (!known)
    return draft.world.sight(entry) === 'absent' && draft.world.coverage.origin === 'cluster' ? 'missing' : 'unknown';
  const { status } = statusOf(draft, known);
  return status === 'Current'
    ? 'ready'
    : status === 'Failed'
      ? 'failed'
      : status === 'Terminating'
        ? 'terminating'
        : 'progressing';
}

/** A `readyExpr` is worked out for the Report only while its owner waits. */
function readingsOf(draft: Draft, { from, to, type, readings }: Link): readonly Reading[] {
  const flux = from.known?.flux;
  const expression = type === 'dependsOn' && flux?.dependencies.find(({ target }) => target.id === to.id)?.readyExpr;
  if (readings?.length || !flux || !expression || !to.known || !from.progress) return readings ?? [];
  return [
    read(
      draft.evaluator,
      'readyExpr',
      expression,
      to.known.object,
      flux.kind === 'ResourceSet' ? undefined : flux.object,
    ),
  ];
}

function expressionsOf(draft: Draft, { links, incoming }: Vertex): ExpressionReading[] {
  return [...new Set([...links, ...incoming])]
    .flatMap((link) => readingsOf(draft, link).map((reading) => ({ link, reading })))
    .slice(0, MOST_EXPRESSIONS)
    .map(({ link, reading: { evaluation, ...reading } }) => ({
      ...reading,
      owner: link.from.id,
      target: link.to.id,
      ...('result' in evaluation ? evaluation : { error: evaluation.error }),
    }));
}

export function detailOf(draft: Draft, id: NodeId): NodeDetail | undefined {
  const vertex = draft.find(id);
  if (!vertex) return undefined;
  const object = vertex.known?.object;
  return {
    id,
    conditions: (object ? conditionsOf(object) : []).map(({ type, status, reason, message, since }) => ({
      type,
      status,
      reason,
      message,
      since: timeOf(since),
    })),
    events: eventsOf(draft, vertex),
    revision: isFluxVertex(vertex) ? revisionsOf(draft, vertex.known.flux) : undefined,
    inventory: draft.ownership
      .appliedBy(vertex)
      .map((entry) => ({ id: entry.id, state: stateOfEntry(draft, vertex, entry) })),
    expressions: expressionsOf(draft, vertex),
    manifest: object,
  };
}
