import { useQuery } from '@tanstack/react-query';
import { rolloutParameters, type RolloutView } from '@/lib/api/rollout-view';
import { fetchJson } from '../live/fetch-json';

const POLL_MS = 2000;
/** A request that hangs would stop the polling, and leave the last answer looking current. */
const TIMEOUT_MS = 15_000;

export const ROLLOUT_LOST = { message: 'Holdup cannot be reached.' };

/** It is asked of the server, which also judges what the viewer cannot see. */
export const useRollout = (url: string, revision: string | undefined) =>
  useQuery({
    queryKey: ['rollout', url, revision],
    queryFn: () => {
      const init = { signal: AbortSignal.timeout(TIMEOUT_MS) };
      return fetchJson<RolloutView>(`${url}?${rolloutParameters({ revision: revision ?? '' })}`, init);
    },
    enabled: revision !== undefined,
    refetchInterval: POLL_MS,
    retry: false,
    gcTime: 0,
  });
