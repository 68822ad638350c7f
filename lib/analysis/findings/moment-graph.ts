import { type Constraint, constraintOf, type Moment, readyOf, startOf } from '../../report/order/start-order';
import { readyExprOf } from '../graph/edge-facts';
import type { ResolvedEdge, ResolvedGraph, ResolvedNode } from '../graph/graph';
import { StepGraph } from './step-graph';

// The order of a fresh cluster, over the analysis's own nodes.

/** The order of the moments of `starts` and of all that they need, by the constraints that `counts` lets in. */
export function momentGraph(
  starts: Iterable<ResolvedNode>,
  counts: (edge: ResolvedEdge, constraint: Constraint) => boolean,
): StepGraph {
  const nodes = new Set(starts);
  let [lastMoment, mostEdges] = [0, 0];
  for (const node of nodes) {
    lastMoment = Math.max(lastMoment, readyOf(node));
    mostEdges += node.edges.length + 1;
    for (const { to } of node.edges) nodes.add(to);
  }
  const order = new StepGraph(lastMoment + 1, mostEdges);
  for (const node of nodes) {
    order.add(readyOf(node), startOf(node));
    for (const edge of node.edges) {
      const constraint = constraintOf(edge, readyExprOf(edge));
      if (constraint && counts(edge, constraint)) order.add(constraint.after, constraint.before);
    }
  }
  return order;
}

export const nodeAt = (graph: ResolvedGraph, moment: Moment): ResolvedNode => graph.at(moment >> 1);
