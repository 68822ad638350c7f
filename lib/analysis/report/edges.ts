import { compareText, placeIn } from '../../base/collections';
import type { Edge, Writable } from '../../report/report';
import { sameJson } from '../../report/same-json';
import type { ResolvedEdge } from '../graph/graph';

function edgeOf({ from, to, type, blocking, hold, weak, facts }: ResolvedEdge): Edge {
  const edge: Writable<Edge> = { from: from.id, to: to.id, type, blocking };
  if (blocking && hold) edge.reason = hold.reason;
  if (facts.is === 'dependency' && facts.checksRevision) edge.checksRevision = true;
  if (facts.is === 'dependency' && facts.readyExpr) edge.readyExpr = facts.readyExpr;
  if (weak) edge.weak = true;
  return edge;
}

const byEnd = (a: Edge, b: Edge) => compareText(a.to, b.to) || compareText(a.type, b.type);

/** What the Report says of a node's edges. One that has not changed is the one of `before`. */
export function writeEdges(edges: readonly ResolvedEdge[], before: readonly Edge[]): Edge[] {
  return edges
    .map(edgeOf)
    .sort(byEnd)
    .map((edge) => {
      const old = before[placeIn(before, edge, byEnd)];
      return old && sameJson(old, edge) ? old : edge;
    });
}
