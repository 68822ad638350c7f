import { useState } from 'react';
import type { Graph } from '@/lib/report/chains';

const sameBy = <Item>(a: readonly Item[], b: readonly Item[], keyOf: (item?: Item) => string) =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index] || keyOf(item) === keyOf(b[index])));

const sameStructure = (a: Graph, b: Graph) =>
  sameBy(a.nodes, b.nodes, (node) => `${node?.id} ${node?.state === 'missing'}`) &&
  sameBy(a.edges, b.edges, (edge) =>
    [edge?.from, edge?.to, edge?.type, edge?.weak, edge?.checksRevision, edge?.readyExpr].join(' '),
  );

/** The graph as it was when its wiring last changed. States come and go far more often, and do not change the order. */
export function useStructure(graph: Graph): Graph {
  const [kept, setKept] = useState(graph);
  if (sameStructure(kept, graph)) return kept;
  setKept(graph);
  return graph;
}
