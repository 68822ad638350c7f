import type { NodeId } from '@/lib/kube/ref';
import type { Report } from '@/lib/report/report';
import type { ViewState } from '../../dashboard/view-state';
import { planCauses } from './plan-causes';
import { planFocus } from './plan-focus';
import { planWhole } from './plan-whole';
import type { Plan } from './scene';

/** The calm overview is read at a glance, so it folds sooner than the graph view. */
const UNFOLDED_UP_TO = { overview: 20, graph: 80 };

export interface Structure extends Pick<Report, 'causes' | 'edges'> {
  /** The nodes that the filters let through. */
  readonly ids: readonly NodeId[];
}

/** What the canvas draws for a view. Undefined for the views that have no canvas. */
export function planView({ causes, edges, ids }: Structure, state: ViewState): Plan | undefined {
  const { view, focus, node: selected, opened, fold, filtered } = state;
  if (view === 'focus') return focus ? planFocus({ focus, edges, selected, opened }) : undefined;
  if (view === 'causes' && causes.length > 0) {
    return planCauses({ causes, edges, matched: filtered ? ids : undefined, selected, opened });
  }
  if (view !== 'causes' && view !== 'graph') return undefined;
  const unfoldedUpTo = UNFOLDED_UP_TO[view === 'graph' ? 'graph' : 'overview'];
  return planWhole({ ids, edges, causes, fold, unfoldedUpTo, selected, opened });
}
