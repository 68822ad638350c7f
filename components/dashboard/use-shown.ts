import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { clusterApiUrl } from '@/lib/api/base-path';
import { digestOf } from '@/lib/report/digest';
import type { Report, ReportNode } from '@/lib/report/report';
import { filterNodes } from '../filters/filters';
import { useScene } from '../graph/use-scene';
import { fetchJson } from '../live/fetch-json';
import type { LiveView } from '../live/use-live-view';
import type { FirstScreen } from './first-screen';
import { intentOf, type ViewState } from './view-state';

const NO_NODES: readonly ReportNode[] = [];

function usePastReport(cluster: string, at: string | undefined) {
  return useQuery({
    queryKey: ['past', cluster, at],
    queryFn: async ({ signal }) => {
      const url = clusterApiUrl(cluster, `report?${new URLSearchParams({ at: at ?? '' })}`);
      return { at, report: await fetchJson<Report>(url, { signal }) };
    },
    enabled: at !== undefined,
    placeholderData: at === undefined ? undefined : keepPreviousData,
    structuralSharing: false,
    refetchOnWindowFocus: false,
    retry: false,
    gcTime: 0,
  });
}

/** What is on the screen: the present, the moment that the URL names, or what the HTML brought until the stream opens. */
export function useShown(live: LiveView, firstScreen: FirstScreen | undefined, state: ViewState) {
  const past = usePastReport(live.cluster, state.at);
  const barred = live.ended !== undefined || live.refusal !== undefined;
  const report = barred ? undefined : state.at ? past.data?.report : live.report;
  const first = barred || live.synced || state.at ? undefined : firstScreen;

  const nodes = report?.nodes ?? NO_NODES;
  const matched = useMemo(() => filterNodes(nodes, state.filters), [nodes, state.filters]);
  const digest = useMemo(() => (report ? digestOf(report) : first?.digest), [report, first]);
  const scene = useScene(report, matched, state) ?? (first?.intent === intentOf(state) ? first.scene : undefined);
  return {
    report,
    matched,
    digest,
    scene,
    firstCauses: first?.causes,
    /** The moment on the screen, which trails the URL's while the next one loads. */
    at: state.at && (past.data?.at ?? state.at),
    pastError: state.at ? past.error : null,
  };
}

export type Shown = ReturnType<typeof useShown>;
