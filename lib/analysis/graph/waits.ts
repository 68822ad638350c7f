import { earliest } from '../../base/duration';
import { reachable } from '../../base/traverse';
import type { Hold } from './edge-facts';
import type { GraphNode } from './graph';

const heldBy = ({ incoming }: GraphNode) => incoming.filter(({ hold }) => hold);

/** The node, and all that it holds up as far as the first Flux object on each way. */
export const heldUpBy = (node: GraphNode): Set<GraphNode> =>
  reachable([node], (each) => (each.flux ? [] : heldBy(each).map(({ from }) => from)));

/** The time limit of the Flux objects that wait for it, directly or through other objects. */
export function timeLimitOf(node: GraphNode): Pick<Hold, 'timeoutAt' | 'gaveUp'> {
  const edges = [...heldUpBy(node)].flatMap((each) => (each.flux ? [] : heldBy(each)));
  const holds = edges.filter(({ from }) => from.flux).map(({ hold }) => hold);
  return {
    timeoutAt: holds.reduce<number | undefined>((first, hold) => earliest(first, hold?.timeoutAt), undefined),
    gaveUp: holds.some((hold) => hold?.gaveUp),
  };
}
