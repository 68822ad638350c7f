import { parseRevision } from '../../flux/revision';
import type { NodeId } from '../../kube/ref';
import { nodesById } from '../../report/chains';
import { edgeKey, type Report } from '../../report/report';
import type { HistoryScope } from '../history-scope';
import { type Digest, OPEN, type Span, type StateSpan, type Trace, type Track } from './digest';
import { outline } from './outline';

const ALWAYS: Span = [0, OPEN];

/** Narrows a digest to a viewer. What is visible is decided by scoping Reports that stand for its parts. */
export async function scopeDigest(digest: Digest, scope: HistoryScope): Promise<Digest> {
  if (scope.seesAll) return digest;
  const tracks = new Map(digest.tracks.map((track) => [track.id, track]));
  const ids = digest.tracks.flatMap(({ id, waits }) => [id, ...waits.map(({ to }) => to)]);
  const visible = await scope.narrow(outline(ids, tracks, ALWAYS));
  const traces: Trace[] = [];
  for (const trace of digest.traces) traces.push(...(await scopeTrace(trace, tracks, scope)));
  return { tracks: scopeTracks(digest.tracks, visible), traces };
}

function scopeTracks(tracks: readonly Track[], visible: Report): Track[] {
  const nodes = nodesById(visible.nodes);
  const edges = new Set(visible.edges.map(edgeKey));
  const readable = tracks.filter(({ id }) => nodes.has(id) && !nodes.get(id)?.restricted);
  const applied = new Set(
    readable.flatMap(({ offers }) => offers.flatMap((offer) => (offer.applied ? offer.revision : []))),
  );
  return tracks.flatMap(({ id, spells, waits, failures, offers }) => {
    const node = nodes.get(id);
    if (!node) return [];
    return {
      id,
      spells: node.restricted ? spells.map(([from, to, state]): StateSpan => [from, to, state, null]) : spells,
      waits: waits.filter(({ to, type }) => edges.has(edgeKey({ from: id, to, type, blocking: true }))),
      failures,
      restricted: node.restricted,
      offers: offers.flatMap((offer) => {
        if (!node.restricted && (node.availableRevision || applied.has(offer.revision))) return offer;
        // A team learns which commits come to its namespaces, but not the branch of a source that it may not read.
        const revision = applied.has(offer.revision) ? offer.revision : parseRevision(offer.revision).digest;
        return revision && (!node.restricted || node.appliesTo?.length) ? { ...offer, revision } : [];
      }),
    };
  });
}

async function scopeTrace(trace: Trace, tracks: ReadonlyMap<NodeId, Track>, scope: HistoryScope): Promise<Trace[]> {
  const held = new Map(trace.held);
  const blocks = [...held.keys()].sort();
  const ids = [
    ...trace.cause.nodes,
    ...blocks,
    ...[trace.revision?.of ?? [], trace.cause.commit?.applier ?? []].flat(),
  ];
  const visible = await scope.narrow(outline(ids, tracks, trace.span, { ...trace.cause, blocks }));
  const holder = trace.revision && nodesById(visible.nodes).get(trace.revision.of);
  const knowsRevision = holder && !holder.restricted && (holder.availableRevision || !trace.revision?.offered);

  return visible.causes.map((cause) => {
    // A hidden cause concerns the viewer only while it holds up something that they can see.
    const own = [...cause.nodes, ...cause.blocks].flatMap((id) => held.get(id) ?? []);
    const hidden = cause.restricted && !cause.nodes.some((id) => trace.cause.nodes.includes(id));
    const span = hidden && own.length > 0 ? own.reduce(hull) : trace.span;
    return {
      cause: { ...cause, blocks: [] },
      span,
      endUnseen: span[1] === trace.span[1] ? trace.endUnseen : undefined,
      worstAt: trace.worstAt >= span[0] && trace.worstAt < span[1] ? trace.worstAt : span[0],
      since: hidden ? undefined : trace.since,
      failedAt:
        trace.failedAt !== undefined && trace.failedAt < span[1] ? Math.max(trace.failedAt, span[0]) : undefined,
      held: cause.blocks.map((id) => [id, held.get(id) ?? []]),
      revision: knowsRevision ? trace.revision : undefined,
      continues: hidden ? undefined : trace.continues,
    };
  });
}

const hull = (a: Span, b: Span): Span => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
