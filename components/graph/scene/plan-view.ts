import type { NodeId } from '@/lib/kube/ref';
import type { Report, ReportNode } from '@/lib/report/report';
import { isUnreadSecret } from '@/lib/report/state-counts';
import type { FoldedCauses } from '../../causes/fold-waits';
import type { ViewState } from '../../dashboard/view-state';
import { planCauses } from './plan-causes';
import { planFocus } from './plan-focus';
import { planWhole } from './plan-whole';
import type { Plan } from './scene';

/** The calm overview is read at a glance, so it folds sooner than the graph view. */
const UNFOLDED_UP_TO = { overview: 30, graph: 60 };

export interface Structure extends Pick<Report, 'causes' | 'edges'>, Pick<FoldedCauses, 'waits'> {
  /** The nodes that the filters let through. */
  readonly ids: readonly NodeId[];
  readonly unhealthy: readonly NodeId[];
}

/** Ordinary work does not count, so that a rollout moves no card. */
function isUnhealthy(node: ReportNode): boolean {
  if (node.state === 'progressing') return Boolean(node.stuck ?? node.lastRunFailed);
  return node.state !== 'ready' && node.state !== 'declared' && !isUnreadSecret(node);
}

export function structureOf(
  { nodes, edges }: Report,
  { standing, waits }: FoldedCauses,
  matched: readonly ReportNode[],
): Structure {
  const passing = new Set(waits.flatMap((wait) => wait.nodes));
  const onlyWaits = ({ rootCauses }: ReportNode) => rootCauses.length > 0 && rootCauses.every((id) => passing.has(id));
  return {
    causes: standing,
    waits,
    edges,
    ids: matched.map(({ id }) => id),
    unhealthy: nodes.filter((node) => isUnhealthy(node) && !onlyWaits(node)).map(({ id }) => id),
  };
}

/** What the canvas draws for a view. Undefined for the views that have no canvas. */
export function planView({ causes, waits, edges, ids, unhealthy }: Structure, state: ViewState): Plan | undefined {
  const { view, focus, node: selected, opened, fold, filtered } = state;
  const request = { causes, edges, unhealthy, selected, opened };
  if (view === 'focus') return focus ? planFocus({ ...request, focus }) : undefined;
  if (view === 'causes' && causes.length > 0)
    return planCauses({ ...request, waits, matched: filtered ? ids : undefined });
  if (view !== 'causes' && view !== 'graph') return undefined;
  return planWhole({ ...request, ids, fold, unfoldedUpTo: UNFOLDED_UP_TO[view === 'graph' ? 'graph' : 'overview'] });
}
