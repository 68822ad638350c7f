import { compareText, sameItems } from '../../base/collections';
import type { Edge, Writable } from '../../report/report';
import type { Link, Vertex } from '../graph/graph';

const byEnd = (a: Link, b: Link) => a.to.rank - b.to.rank || compareText(a.type, b.type);

const FEW = 8;

/** Most nodes have two or three, for which the built-in sort spends its time setting up. */
function inOrder(links: readonly Link[]): readonly Link[] {
  if (links.length < 2) return links;
  if (links.length > FEW) return links.toSorted(byEnd);
  const sorted = links.slice();
  links.forEach((link, from) => {
    let at = from;
    for (; at > 0 && byEnd(sorted[at - 1] as Link, link) > 0; at--) sorted[at] = sorted[at - 1] as Link;
    sorted[at] = link;
  });
  return sorted;
}

function edgeOf({ from, to, type, blocking, reason, checksRevision, readyExpr, weak }: Link): Edge {
  const edge: Writable<Edge> = { from: from.id, to: to.id, type, blocking };
  if (blocking && reason) edge.reason = reason;
  if (checksRevision) edge.checksRevision = true;
  if (readyExpr) edge.readyExpr = readyExpr;
  if (weak) edge.weak = true;
  return edge;
}

const isSame = (edge: Edge, link: Link) =>
  edge.to === link.to.id &&
  edge.type === link.type &&
  edge.blocking === link.blocking &&
  edge.reason === (link.blocking ? link.reason : undefined) &&
  !edge.checksRevision === !link.checksRevision &&
  edge.readyExpr === link.readyExpr &&
  !edge.weak === !link.weak;

/** An edge that has not changed keeps its identity, and so does the whole list. */
export function toEdges(sorted: readonly Vertex[], before: readonly Edge[] = []): readonly Edge[] {
  const edges: Edge[] = [];
  let cursor = 0;
  for (const { id, links } of sorted) {
    while (cursor < before.length && before[cursor]?.from !== id && (before[cursor]?.from ?? '') < id) cursor++;
    for (const link of inOrder(links)) {
      const old = before[cursor]?.from === id ? before[cursor++] : undefined;
      edges.push(old && isSame(old, link) ? old : edgeOf(link));
    }
  }
  return sameItems(edges, before) ? before : edges;
}
