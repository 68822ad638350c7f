import type { ClusterView } from '@/lib/api/cluster-view';
import type { Report } from '@/lib/report/report';
import { briefOf, CAUSES_AT_FIRST, type CauseBrief } from '../causes/cause-brief';
import { foldWaits, steadyDigest, type SteadyDigest } from '../causes/fold-waits';
import { causesTouching, filterNodes } from '../filters/filters';
import type { FirstPicture } from '../graph/first-picture';
import { paint } from '../graph/scene/paint';
import { planView, structureOf } from '../graph/scene/plan-view';
import type { Scene } from '../graph/scene/scene';
import { intentOf, type ViewState } from './view-state';

/** What goes into the HTML in place of the Report, which may take megabytes and follows on the stream. */
export interface FirstScreen {
  readonly digest: SteadyDigest;
  readonly causes: { readonly listed: readonly CauseBrief[]; readonly total: number };
  readonly scene?: Scene;
  readonly picture?: FirstPicture;
  /** The request that `scene` answers. */
  readonly intent: string;
}

export function firstScreenOf(report: Report, origin: ClusterView['origin'], state: ViewState): FirstScreen {
  const folded = foldWaits(report, origin);
  const matched = filterNodes(report.nodes, state.filters);
  const causes = causesTouching(folded.standing, state.filtered ? matched : undefined);
  const plan = planView(structureOf(report, folded, matched), state);
  return {
    digest: steadyDigest(report, origin, folded),
    causes: { listed: causes.slice(0, CAUSES_AT_FIRST).map(briefOf), total: causes.length },
    scene: plan && paint(plan, { ...report, causes: folded.standing }),
    intent: intentOf(state),
  };
}
