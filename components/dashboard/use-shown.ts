import { useMemo } from 'react';
import type { ReportNode } from '@/lib/report/report';
import { foldWaits, steadyDigest } from '../causes/fold-waits';
import { filterNodes } from '../filters/filters';
import { useScene } from '../graph/use-scene';
import type { LiveView } from '../live/use-live-view';
import { usePastReport } from '../live/use-past-report';
import type { FirstScreen } from './first-screen';
import { intentOf, type ViewState } from './view-state';

const NO_NODES: readonly ReportNode[] = [];

/** What is on the screen: the present, the moment that the URL names, or what the HTML brought until the stream opens. */
export function useShown(live: LiveView, firstScreen: FirstScreen | undefined, state: ViewState) {
  const past = usePastReport(live.cluster, state.at);
  const denied = live.ended !== undefined || live.refusal !== undefined;
  const report = denied ? undefined : state.at ? past.data?.report : live.report;
  const first = denied || live.synced || state.at ? undefined : firstScreen;

  const nodes = report?.nodes ?? NO_NODES;
  const matched = useMemo(() => filterNodes(nodes, state.filters), [nodes, state.filters]);
  const { origin } = live;
  const causes = useMemo(() => report && foldWaits(report, origin), [report, origin]);
  const digest = useMemo(
    () => (report && causes ? steadyDigest(report, origin, causes) : first?.digest),
    [report, origin, causes, first],
  );
  const { plan, scene: painted } = useScene(report, causes, matched, state);
  const scene = painted ?? (first?.intent === intentOf(state) ? first.scene : undefined);
  return {
    report,
    origin,
    causes,
    matched,
    digest,
    plan,
    scene,
    firstPicture: scene === first?.scene ? first?.picture : undefined,
    firstCauses: first?.causes,
    /** The moment on the screen, which trails the URL's while the next one loads. */
    at: state.at && (past.data?.at ?? state.at),
    pastError: state.at ? past.error : null,
  };
}

export type Shown = ReturnType<typeof useShown>;
