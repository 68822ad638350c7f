import { useQuery } from '@tanstack/react-query';
import { withBasePath } from '@/lib/api/base-path';
import { cutOff } from '../live/cut-off';
import { fetchJson } from '../live/fetch-json';
import type { FleetRow } from './fleet-rows';

const POLL_MS = 3000;
const TIMEOUT_MS = 15_000;

/** Polls, since a stream for each cluster would use up the browser's connections. While that fails, every cluster is stale. */
export function useFleet(initial: readonly FleetRow[]): readonly FleetRow[] {
  const { data, error } = useQuery({
    queryKey: ['fleet'],
    queryFn: async (): Promise<readonly FleetRow[]> => {
      const init = { signal: AbortSignal.timeout(TIMEOUT_MS) };
      return (await fetchJson<{ rows: FleetRow[] }>(withBasePath('/api/v1/fleet'), init)).rows;
    },
    initialData: initial,
    refetchInterval: POLL_MS,
    retry: false,
  });
  if (!error) return data;
  const problem = { message: error.message };
  return data.map((row) => ({ ...row, connection: cutOff(row.connection, Date.parse(row.clock.now), problem) }));
}
