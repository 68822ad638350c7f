import type { Flapping } from '../api/history';
import { groupBy } from '../base/collections';
import type { Summary } from './digest/summary';

export const FLAPPING_WINDOW_MS = 3_600_000;
const FLAPPING_FAILURES = 3;

export function flappingAt(summaries: readonly Summary[], moment: number): Flapping {
  const recent = summaries.flatMap(({ failures }) =>
    failures.filter(([, at]) => at > moment - FLAPPING_WINDOW_MS && at <= moment),
  );
  const often = [...groupBy(recent, ([id]) => id)].filter(([, times]) => times.length >= FLAPPING_FAILURES);
  return { nodes: Object.fromEntries(often.map(([id, times]) => [id, times.length])) };
}
