import { byId } from '../../base/collections';
import type { Report, ReportNode } from '../../report/report';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';

export interface SortedNodes {
  /** By id, as the Report has them. */
  readonly sorted: readonly ResolvedNode[];
  /** What the last Report said of each node, by its position. */
  readonly before: readonly (ReportNode | undefined)[];
}

/** Both lists are sorted by id, so one pass pairs them. */
export function sortedWithPrevious({ nodes }: ResolvedGraph, previous: Report | undefined): SortedNodes {
  const sorted = nodes.toSorted(byId);
  const old = previous?.nodes ?? [];
  const before = new Array<ReportNode | undefined>(nodes.length);
  let cursor = 0;
  for (const { id, position } of sorted) {
    while (cursor < old.length && old[cursor]?.id !== id && (old[cursor]?.id ?? '') < id) cursor++;
    if (old[cursor]?.id === id) before[position] = old[cursor++];
  }
  return { sorted, before };
}
