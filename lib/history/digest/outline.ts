import { compareText } from '../../base/collections';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import { type Cause, type Edge, edgeKey, type Report, type ReportNode } from '../../report/report';
import type { Span, Track } from './digest';

const overlaps = (a: readonly [number, number, ...unknown[]], b: Span) => a[0] <= b[1] && a[1] > b[0];

/**
 * A Report that stands for a stretch of time: these nodes, in their last troubled state, with every edge among them
 * that blocked. Scoping it tells which of the nodes, edges and causes of that time a viewer may know of.
 */
export function outline(
  ids: Iterable<NodeId>,
  tracks: ReadonlyMap<NodeId, Track>,
  during: Span,
  cause?: Cause,
): Report {
  const members = new Set([...ids].flatMap((id) => [id, tracks.get(id)?.source ?? id]));
  const held = new Set(cause?.blocks);
  const edges: Edge[] = [];
  const nodes = [...members].sort().map((id): ReportNode => {
    const { labels, appliesTo, spells = [], waits = [], source } = tracks.get(id) ?? {};
    const own = waits.filter(({ to, spans }) => members.has(to) && spans.some((span) => overlaps(span, during)));
    for (const { to, type } of own) edges.push({ from: id, to, type, blocking: true });
    if (source && !own.some(({ to }) => to === source))
      edges.push({ from: id, to: source, type: 'source', blocking: false });
    // Scoping keeps this field for those who may read the source.
    const availableRevision = source && 'offered';
    const state = own.length > 0 ? 'blocked' : (spells.findLast((spell) => overlaps(spell, during))?.[2] ?? 'ready');
    const rootCauses = cause && held.has(id) ? cause.nodes : [];
    return {
      id,
      ...parseId(id),
      state,
      message: '',
      blockedBy: own.map(({ to }) => to),
      rootCauses,
      labels,
      appliesTo,
      availableRevision,
    };
  });
  edges.sort((a, b) => compareText(edgeKey(a), edgeKey(b)));
  return { schemaVersion: 1, observedAt: '', nodes, edges, causes: cause ? [cause] : [], findings: [], blindSpots: [] };
}
