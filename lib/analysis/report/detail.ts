import { isoTime } from '../../base/duration';
import { type FluxObject, revisionOf } from '../../flux/flux-object';
import { commitUrl } from '../../flux/revision';
import { conditionsOf } from '../../kube/conditions';
import { at, text } from '../../kube/fields';
import type { Reading } from '../../kube/health/expressions';
import type { NodeId, Target } from '../../kube/ref';
import type { ExpressionReading, NodeDetail } from '../../report/node-detail';
import type { State } from '../../report/report';
import { readReadyExpr } from '../edges/dependencies';
import { readingsOf } from '../graph/edge-facts';
import { isFluxNode, type ResolvedEdge, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import { polledHealth } from '../index/indexed-object';

const MOST_EVENTS = 40;
const MOST_EXPRESSIONS = 100;

const timeOf = (moment: number | undefined) => (moment === undefined ? undefined : isoTime(moment));

function eventsOf({ index }: ResolvedGraph, { id, target, indexed, remote }: ResolvedNode): NodeDetail['events'] {
  if (remote) return [];
  const subjects = new Map([
    [id, target],
    ...(indexed ? index.podsOf(indexed) : []).map((pod) => [pod.target.id, pod.target] as const),
  ]);
  return [...subjects.keys()]
    .flatMap((subject) => index.eventsOf(subject))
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

function revisionsOf({ index }: ResolvedGraph, flux: FluxObject): NodeDetail['revision'] {
  const source = flux.artifact === undefined ? index.sourceOf(flux) : flux;
  const applied = revisionOf(flux) || undefined;
  const available = source === flux ? undefined : source?.artifact;
  if (!applied && !available) return undefined;
  const url = source?.rules.references.gitUrl?.(source.spec) ?? '';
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

function stateOfEntry(graph: ResolvedGraph, owner: ResolvedNode, entry: Target): State {
  if (owner.flux?.kubeConfig) return 'unknown';
  const node = graph.find(entry.id);
  if (node && !node.remote) return node.state;
  if (owner.state === 'declared') return 'declared';
  const indexed = graph.index.get(entry.id);
  if (!indexed)
    return graph.index.presenceOf(entry) === 'absent' && graph.index.coverage.origin === 'cluster'
      ? 'missing'
      : 'unknown';
  const { status } = polledHealth(indexed, graph.now);
  return status === 'Current'
    ? 'ready'
    : status === 'Failed'
      ? 'failed'
      : status === 'Terminating'
        ? 'terminating'
        : 'progressing';
}

/** A `readyExpr` is worked out for the Report only while its owner waits. */
function allReadings({ evaluator }: ResolvedGraph, edge: ResolvedEdge): readonly Reading[] {
  const { from, to, type } = edge;
  const readings = readingsOf(edge);
  const expression =
    type === 'dependsOn' && from.flux?.dependencies.find(({ target }) => target.id === to.id)?.readyExpr;
  if (readings.length || !from.flux || !expression || !to.indexed || !from.progress) return readings;
  return [readReadyExpr(evaluator, from.flux, expression, to.indexed.object)];
}

function expressionsOf(graph: ResolvedGraph, { edges, incoming }: ResolvedNode): ExpressionReading[] {
  return [...new Set([...edges, ...incoming])]
    .flatMap((edge) => allReadings(graph, edge).map((reading) => ({ edge, reading })))
    .slice(0, MOST_EXPRESSIONS)
    .map(({ edge, reading: { evaluation, ...reading } }) => ({
      ...reading,
      owner: edge.from.id,
      target: edge.to.id,
      ...('result' in evaluation ? evaluation : { error: evaluation.error }),
    }));
}

export function detailOf(graph: ResolvedGraph, id: NodeId): NodeDetail | undefined {
  const node = graph.find(id);
  if (!node) return undefined;
  const object = node.indexed?.object;
  return {
    id,
    conditions: (object ? conditionsOf(object) : []).map(({ type, status, reason, message, since }) => ({
      type,
      status,
      reason,
      message,
      since: timeOf(since),
    })),
    events: eventsOf(graph, node),
    revision: isFluxNode(node) ? revisionsOf(graph, node.flux) : undefined,
    inventory: graph.ownership
      .appliedBy(node)
      .map((entry) => ({ id: entry.id, state: stateOfEntry(graph, node, entry) })),
    expressions: expressionsOf(graph, node),
    manifest: object,
  };
}
