import { type Constraint, constraintOf, type Moment, readyOf, startOf } from '../../report/order/start-order';
import { readyExprOf } from '../graph/edge-facts';
import type { ResolvedEdge, ResolvedGraph, ResolvedNode } from '../graph/graph';
import { StepGraph } from './step-graph';

// The order of a fresh cluster, over the analysis's own nodes.

/** The order of all moments, by the constraints that `counts` lets in. */
export function momentGraph(
  { nodes }: ResolvedGraph,
  counts: (edge: ResolvedEdge, constraint: Constraint) => boolean,
): StepGraph {
  const mostEdges = nodes.reduce((sum, { edges }) => sum + edges.length + 1, 0);
  const order = new StepGraph(nodes.length * 2, mostEdges);
  for (const node of nodes) {
    order.add(readyOf(node), startOf(node));
    for (const edge of node.edges) {
      const constraint = constraintOf(edge, readyExprOf(edge));
      if (constraint && counts(edge, constraint)) order.add(constraint.after, constraint.before);
    }
  }
  return order;
}

export const nodeAt = ({ nodes }: ResolvedGraph, moment: Moment): ResolvedNode => nodes[moment >> 1] as ResolvedNode;
