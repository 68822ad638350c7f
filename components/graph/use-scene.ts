import { useMemo, useState } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import type { Report, ReportNode } from '@/lib/report/report';
import type { ViewState } from '../dashboard/view-state';
import { paint } from './scene/paint';
import { planView } from './scene/plan-view';
import type { Scene } from './scene/scene';

/** The ids of the nodes, as the same list for as long as they are the same. */
function useIds(nodes: readonly ReportNode[]): readonly NodeId[] {
  const [ids, setIds] = useState(() => nodes.map((node) => node.id));
  if (ids.length === nodes.length && nodes.every((node, index) => node.id === ids[index])) return ids;
  const changed = nodes.map((node) => node.id);
  setIds(changed);
  return changed;
}

/** A delta that changes only status repaints the cards. The plan is made again when ids, edges or causes change. */
export function useScene(
  report: Report | undefined,
  matched: readonly ReportNode[],
  state: ViewState,
): Scene | undefined {
  const ids = useIds(matched);
  const [causes, edges] = [report?.causes, report?.edges];
  const plan = useMemo(() => causes && edges && planView({ causes, edges, ids }, state), [causes, edges, ids, state]);
  return useMemo(() => plan && report && paint(plan, report), [plan, report]);
}
