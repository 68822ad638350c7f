'use client';

import { useEffect, useMemo } from 'react';
import { clusterApiUrl } from '@/lib/api/base-path';
import type { ClusterView } from '@/lib/api/cluster-view';
import type { Identity } from '@/lib/api/identity';
import { steadyHeadline } from '../causes/fold-waits';
import { useLiveView } from '../live/use-live-view';
import { TimelineStrip } from '../timeline/timeline-strip';
import { ClockProvider } from '../ui/clock';
import { SelectNodeContext } from '../ui/selection';
import { useFocusRescue } from '../ui/use-focus-rescue';
import { patchedSearch, useUrlParams } from '../ui/use-url-params';
import { Banners } from './banners';
import { DashboardHeader } from './dashboard-header';
import type { FirstScreen } from './first-screen';
import { HistoryOnly } from './history-only';
import { selectNode, showMoment } from './navigate';
import { Unavailable } from './unavailable';
import { useShown } from './use-shown';
import { parseViewState } from './view-state';
import { Workspace } from './workspace';

interface DashboardProps {
  /** Without its Report. */
  initial: ClusterView;
  firstScreen?: FirstScreen;
  identity?: Identity;
}

export function Dashboard({ initial, firstScreen, identity }: DashboardProps) {
  const { cluster } = initial;
  const live = useLiveView(clusterApiUrl(cluster, 'compact/stream'), initial);
  // These two change with each key and each drag, and no view depends on them.
  const search = patchedSearch(useUrlParams(), { q: undefined, camera: undefined });
  const state = useMemo(() => parseViewState(new URLSearchParams(search)), [search]);
  const shown = useShown(live, firstScreen, state);
  const { digest, at } = shown;
  const stale = live.connection.state === 'stale' && !at;
  const words = digest && steadyHeadline(digest, { stale, past: Boolean(at) });
  const hasHistory = live.connection.state !== 'fixed';
  const opensHistory = hasHistory && !live.ended && !live.refusal;
  const title = [!stale && !at && words?.title, cluster, 'Holdup'].filter(Boolean).join(' · ');
  useFocusRescue();
  // The tab shows the headline only while the data is current.
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <ClockProvider clock={at ? { now: at, speed: 0 } : live.clock}>
      <SelectNodeContext value={selectNode}>
        <div className="flex h-dvh flex-col overflow-hidden" data-stale={stale || undefined}>
          <DashboardHeader live={live} shown={shown} state={state} identity={identity} />
          <main className="flex min-h-0 flex-1 flex-col">
            <Banners live={live} at={at} blindSpots={digest?.blindSpots ?? []} />
            {digest && words ? (
              <Workspace {...{ cluster, shown, digest, words, hasHistory, state, stale }} />
            ) : opensHistory && state.view === 'history' ? (
              <HistoryOnly {...live} />
            ) : (
              <div className="flex min-h-0 flex-1 overflow-y-auto">
                <Unavailable live={live} past={Boolean(at)} pastError={shown.pastError} />
              </div>
            )}
            {opensHistory && !state.revision && (
              <div className={state.node && 'short:hidden'}>
                <TimelineStrip cluster={cluster} at={state.at} onChange={showMoment} />
              </div>
            )}
          </main>
        </div>
      </SelectNodeContext>
    </ClockProvider>
  );
}
