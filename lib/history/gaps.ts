import type { Period } from '../api/history';
import type { Segment } from './archive';
import type { Span } from './digest/digest';
import { isoTime } from '../base/duration';

/** The parts of a period that no segment covers. */
export function gapsIn(segments: readonly Segment[], [from, to]: Span): Period[] {
  const gaps: Period[] = [];
  let covered = from;
  for (const { start, end } of [...segments, { start: to, end: to }]) {
    if (Math.min(start, to) > covered) gaps.push({ from: isoTime(covered), to: isoTime(Math.min(start, to)) });
    covered = Math.max(covered, end);
  }
  return gaps;
}
