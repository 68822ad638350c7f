import { compareText, sameItems } from '../../base/collections';
import type { Edge, Writable } from '../../report/report';
import type { ResolvedEdge, ResolvedNode } from '../graph/graph';

function edgeOf({ from, to, type, blocking, hold, weak, facts }: ResolvedEdge): Edge {
  const edge: Writable<Edge> = { from: from.id, to: to.id, type, blocking };
  if (blocking && hold) edge.reason = hold.reason;
  if (facts.is === 'dependency' && facts.checksRevision) edge.checksRevision = true;
  if (facts.is === 'dependency' && facts.readyExpr) edge.readyExpr = facts.readyExpr;
  if (weak) edge.weak = true;
  return edge;
}

const isSame = (a: Edge, b: Edge) =>
  a.to === b.to &&
  a.type === b.type &&
  a.blocking === b.blocking &&
  a.reason === b.reason &&
  a.checksRevision === b.checksRevision &&
  a.readyExpr === b.readyExpr &&
  a.weak === b.weak;

/** An edge that has not changed keeps its identity, and so does the whole list. */
export function reportEdges(sorted: readonly ResolvedNode[], before: readonly Edge[] = []): readonly Edge[] {
  const rank = new Uint32Array(sorted.length);
  sorted.forEach(({ position }, at) => (rank[position] = at));
  const byEnd = (a: ResolvedEdge, b: ResolvedEdge) =>
    (rank[a.to.position] ?? 0) - (rank[b.to.position] ?? 0) || compareText(a.type, b.type);
  const written: Edge[] = [];
  let cursor = 0;
  for (const { id, edges } of sorted) {
    while (cursor < before.length && before[cursor]?.from !== id && (before[cursor]?.from ?? '') < id) cursor++;
    for (const resolved of edges.length > 1 ? edges.toSorted(byEnd) : edges) {
      const edge = edgeOf(resolved);
      const old = before[cursor]?.from === id ? before[cursor++] : undefined;
      written.push(old && isSame(old, edge) ? old : edge);
    }
  }
  return sameItems(written, before) ? before : written;
}
