import { useState } from 'react';
import type { OrderGraph } from '@/lib/report/order/remedy';
import { bearsOnOrder } from '@/lib/report/order/broken-guarantees';

const sameBy = <Item>(a: readonly Item[], b: readonly Item[], keyOf: (item?: Item) => string) =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index] || keyOf(item) === keyOf(b[index])));

const sameStructure = (a: OrderGraph, b: OrderGraph) =>
  sameBy(a.nodes, b.nodes, (node) => `${node?.id} ${node?.state === 'missing'}`) &&
  sameBy(a.edges, b.edges, (edge) =>
    [edge?.from, edge?.to, edge?.type, edge?.weak, edge?.checksRevision, edge?.readyExpr].join(' '),
  ) &&
  sameBy(
    a.findings?.filter(bearsOnOrder) ?? [],
    b.findings?.filter(bearsOnOrder) ?? [],
    (finding) => `${finding?.code} ${finding?.nodes}`,
  );

/** The graph as it was when its wiring last changed. States come and go far more often, and do not change the order. */
export function useStructure(graph: OrderGraph): OrderGraph {
  const [kept, setKept] = useState(graph);
  if (sameStructure(kept, graph)) return kept;
  setKept(graph);
  return graph;
}
