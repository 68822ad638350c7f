'use client';

import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { Connection } from '@/lib/api/connection';
import type { TimedEmbed } from '@/lib/api/embed-view';
import { ClockProvider } from '../ui/clock';
import type { Theme } from '../ui/theme';
import { EmbedCard, EmbedRefusal } from './embed-card';
import { pollEmbed, type Refused } from './poll-embed';
import { useReportHeight } from './use-report-height';

const POLL_MS = 5000;

interface EmbedProps {
  initial: TimedEmbed | Refused;
  pollUrl: string;
  theme: Theme;
}

const cutOff = ({ view: { connection }, clock }: TimedEmbed): Connection => ({
  state: 'stale',
  since: connection.state === 'stale' ? connection.since : clock.now,
  problem: { message: 'Holdup cannot be reached.' },
});

/** It polls, since a portal page may hold more embeds than a browser allows streams. */
export function Embed({ initial, pollUrl, theme }: EmbedProps) {
  const client = useQueryClient();
  const queryKey = ['embed', pollUrl];
  const { data, isError } = useQuery({
    queryKey,
    queryFn: (): Promise<TimedEmbed | Refused> => pollEmbed(pollUrl, client.getQueryData(queryKey)),
    initialData: initial,
    retry: false,
    enabled: ({ state }) => !(state.data && 'final' in state.data),
    staleTime: POLL_MS,
    refetchInterval: POLL_MS,
  });
  const ref = useReportHeight();

  return (
    <div data-force-theme={theme} className="min-h-dvh bg-surface">
      <main ref={ref}>
        {'view' in data ? (
          <ClockProvider clock={data.clock}>
            <EmbedCard view={isError ? { ...data.view, connection: cutOff(data) } : data.view} />
          </ClockProvider>
        ) : (
          <EmbedRefusal {...data} />
        )}
      </main>
    </div>
  );
}
