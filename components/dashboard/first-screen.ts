import { digestOf, type Digest } from '@/lib/report/digest';
import type { Report } from '@/lib/report/report';
import { briefOf, CAUSES_AT_FIRST, type CauseBrief } from '../causes/cause-brief';
import { causesTouching, filterNodes } from '../filters/filters';
import { paint } from '../graph/scene/paint';
import { planView } from '../graph/scene/plan-view';
import type { Scene } from '../graph/scene/scene';
import { intentOf, type ViewState } from './view-state';

/** What goes into the HTML in place of the Report, which may take megabytes and follows on the stream. */
export interface FirstScreen {
  readonly digest: Digest;
  readonly causes: { readonly listed: readonly CauseBrief[]; readonly total: number };
  readonly scene?: Scene;
  /** The request that `scene` answers. */
  readonly intent: string;
}

export function firstScreenOf(report: Report, state: ViewState): FirstScreen {
  const matched = filterNodes(report.nodes, state.filters);
  const causes = causesTouching(report.causes, state.filtered ? matched : undefined);
  const plan = planView({ ...report, ids: matched.map((node) => node.id) }, state);
  return {
    digest: digestOf(report),
    causes: { listed: causes.slice(0, CAUSES_AT_FIRST).map(briefOf), total: causes.length },
    scene: plan && paint(plan, report),
    intent: intentOf(state),
  };
}
