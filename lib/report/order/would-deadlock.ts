import { constraintOf, lineOf, type Moment, type OrderNode, readyOf, startOf } from './start-order';

/** An edge that advice would add. */
export interface NewEdge {
  readonly from: OrderNode;
  readonly to: OrderNode;
  readonly type: 'dependsOn' | 'healthCheck';
}

const heldMoment = ({ from, type }: NewEdge): Moment => (type === 'dependsOn' ? startOf(from) : readyOf(from));

/** What one moment of a node waits for on a fresh cluster. A need counts, since no retry gets past one that is never met. */
function awaitedBy(node: OrderNode, moment: Moment): [Moment, OrderNode][] {
  return node.edges.flatMap((edge): [Moment, OrderNode][] => {
    const constraint = constraintOf(edge, undefined);
    if (constraint?.after !== moment || constraint.strength === 'seeded') return [];
    return edge.type === 'needs' && lineOf(edge.to).includes(node) ? [] : [[constraint.before, edge.to]];
  });
}

/** Whether the graph with these edges added would have a loop through one of them. */
export function wouldDeadlock(added: readonly NewEdge[]): boolean {
  return added.some((edge) => {
    const earlier = new Map([[readyOf(edge.to), edge.to]]);
    for (const [moment, node] of earlier) {
      if (moment === heldMoment(edge)) return true;
      earlier.set(startOf(node), node);
      for (const [next, awaited] of awaitedBy(node, moment)) earlier.set(next, awaited);
      for (const other of added) if (heldMoment(other) === moment) earlier.set(readyOf(other.to), other.to);
    }
    return false;
  });
}

export const isInPlace = ({ from, to, type }: NewEdge): boolean =>
  from.edges.some((edge) => edge.type === type && edge.to === to);
