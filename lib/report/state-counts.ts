import { isSecret } from '../kube/group-kind';
import { STATES, type ReportNode, type State } from './report';
import { formatCount } from '../base/format';

export type StateCounts = Readonly<Partial<Record<State, number>>>;

export function countStates(nodes: Iterable<{ readonly state: State }>): StateCounts {
  const counts: Partial<Record<State, number>> = {};
  for (const node of nodes) counts[node.state] = (counts[node.state] ?? 0) + 1;
  return counts;
}

/** The states that occur, worst first. */
export const countedStates = (counts: StateCounts): { state: State; count: number }[] =>
  STATES.flatMap((state) => (counts[state] ? { state, count: counts[state] } : []));

export const totalOf = (counts: StateCounts): number => Object.values(counts).reduce((sum, count) => sum + count, 0);

export const worstState = (counts: StateCounts): State => countedStates(counts)[0]?.state ?? 'unknown';

/** "2 blocked, 10 ready". */
export const describeCounts = (counts: StateCounts): string =>
  countedStates(counts)
    .map(({ state, count }) => `${formatCount(count)} ${state}`)
    .join(', ');

/** Secrets are never read, so one that nothing has missed is `unknown` for ever, and says nothing of health. */
export const isUnreadSecret = (node: ReportNode): boolean => node.state === 'unknown' && isSecret(node);

/** The counts that health is judged by. */
export const countHealth = (nodes: readonly ReportNode[]): StateCounts =>
  countStates(nodes.filter((node) => !isUnreadSecret(node)));
