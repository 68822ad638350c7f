import { skipToken, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ClusterView } from '@/lib/api/cluster-view';
import type { Connection } from '@/lib/api/connection';
import { restoreLists } from '@/lib/base/list-edits';
import { expandDelta } from '@/lib/report/compact-delta';
import { applyDelta } from '@/lib/report/report-delta';
import { cutOff } from './cut-off';
import { followStream } from './follow-stream';

export interface LiveView extends ClusterView {
  /** Why the stream has ended for good. The Report is gone then. */
  readonly ended?: string;
  /** Set once a snapshot has come, so that an absent Report is no longer one that is on its way. */
  readonly synced?: true;
}

const LOST = { message: 'The connection to Holdup was lost.', hint: 'The page reconnects by itself.' };

/** A cluster as its compact stream tells it. While the stream is down, `connection` reads `stale`. */
export function useLiveView(streamUrl: string, initial: ClusterView): LiveView {
  const client = useQueryClient();
  const { data } = useQuery<LiveView>({
    queryKey: ['live', streamUrl],
    queryFn: skipToken,
    gcTime: 0,
    // A delta already keeps what did not change; comparing again would walk the whole Report.
    structuralSharing: false,
  });

  useEffect(() => {
    let clockSetAt = Date.now();
    const update = (change: (view: LiveView) => LiveView) =>
      void client.setQueryData<LiveView>(['live', streamUrl], (view) => change(view ?? initial));

    return followStream(streamUrl, {
      snapshot({ report, ...head }) {
        clockSetAt = Date.now();
        update(() => ({ ...head, report: report && restoreLists(report), synced: true }));
      },
      beat(clock) {
        clockSetAt = Date.now();
        update((view) => ({ ...view, clock }));
      },
      delta: (delta) =>
        update((view) => ({
          ...view,
          report: view.report && applyDelta(view.report, expandDelta(view.report, delta)),
        })),
      connection: (connection) => update((view) => ({ ...view, connection })),
      ended: ({ message }) => update((view) => ({ ...view, report: undefined, ended: message })),
      down: (why, silentForMs) =>
        update((view) => {
          const heardAt = Date.parse(view.clock.now) + (Date.now() - silentForMs - clockSetAt) * view.clock.speed;
          // A served checkout is followed, so its edits no longer arrive.
          const isFollowed = view.origin === 'repository' && view.connection.state === 'fixed';
          const connection: Connection = isFollowed ? { ...view.connection, state: 'live' } : view.connection;
          return { ...view, connection: cutOff(connection, heardAt, why === 'lost' ? LOST : undefined) };
        }),
    });
  }, [client, streamUrl, initial]);

  return data ?? initial;
}
