import type { NodeId } from '../../kube/ref';
import type { Segment } from '../archive';
import type { Span, StateSpan, Track } from '../digest/digest';

/** Adds a segment's tracks to those of the segments before it, closing what was still open at its end. */
export function joinTracks(joined: Map<NodeId, Track>, tracks: readonly Track[], { end }: Segment): void {
  const clip = ([from, to]: Span): Span => [from, Math.min(to, end)];
  for (const { id, spells, waits, offers, restricted } of tracks) {
    const track = joined.get(id) ?? { id, restricted, spells: [], waits: [], failures: [], offers: [] };
    joined.set(id, track);
    for (const [from, to, ...rest] of spells) track.spells.push([from, Math.min(to, end), ...rest] satisfies StateSpan);
    for (const wait of waits) track.waits.push({ ...wait, spans: wait.spans.map(clip) });
    for (const offer of offers) track.offers.push({ ...offer, span: clip(offer.span) });
  }
}
