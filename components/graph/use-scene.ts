import { useMemo, useState } from 'react';
import { sameItems } from '@/lib/base/collections';
import type { Report, ReportNode } from '@/lib/report/report';
import type { FoldedCauses } from '../causes/fold-waits';
import type { ViewState } from '../dashboard/view-state';
import { paint } from './scene/paint';
import { planView, structureOf, type Structure } from './scene/plan-view';

const LISTS = ['causes', 'waits', 'ids', 'unhealthy'] as const;
const isSame = (a?: Structure, b?: Structure) =>
  a?.edges === b?.edges && LISTS.every((list) => sameItems<unknown>(a?.[list], b?.[list]));

/** Most deltas only repaint the cards. The plan is made again when the structure changes. */
export function useScene(
  report: Report | undefined,
  causes: FoldedCauses | undefined,
  matched: readonly ReportNode[],
  state: ViewState,
) {
  const present = useMemo(() => report && causes && structureOf(report, causes, matched), [report, causes, matched]);
  const [kept, setKept] = useState(present);
  const structure = isSame(kept, present) ? kept : present;
  if (structure !== kept) setKept(structure);
  const plan = useMemo(() => structure && planView(structure, state), [structure, state]);
  const scene = useMemo(
    () => plan && report && causes && paint(plan, { ...report, causes: causes.standing }),
    [plan, report, causes],
  );
  return { plan, scene };
}
