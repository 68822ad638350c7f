import type { NodeId } from '../kube/ref';
import type { Wiring } from './chains';
import type { EdgeType } from './report';
import { walk } from '../base/traverse';

export type Direction = 'needs' | 'neededBy';

// A child is ordered after its parent's apply, not its health. So neither pair leads on, or siblings would need one another.
const DEAD_ENDS: Record<Direction, { after: EdgeType; never: EdgeType }> = {
  needs: { after: 'appliedBy', never: 'healthCheck' },
  neededBy: { after: 'healthCheck', never: 'appliedBy' },
};
const TURNED = '>';

/** All that a node needs, or all that needs it, nearest first, each with the node that it was reached from. */
export function reach(wiring: Wiring, start: NodeId, direction: Direction): Map<NodeId, NodeId | null> {
  const { after, never } = DEAD_ENDS[direction];
  const idOf = (step: string) => (step.startsWith(TURNED) ? step.slice(1) : step);
  const steps = walk([start], (step) =>
    wiring[direction](idOf(step))
      .filter(({ type }) => type !== never || !step.startsWith(TURNED))
      .map(({ from, to, type }) => (type === after ? TURNED : '') + (direction === 'needs' ? to : from)),
  );
  const reachedFrom = new Map<NodeId, NodeId | null>();
  for (const [step, before] of steps)
    if (!reachedFrom.has(idOf(step))) reachedFrom.set(idOf(step), before && idOf(before));
  return reachedFrom;
}
