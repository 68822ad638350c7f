import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { clusterApiUrl } from '@/lib/api/base-path';
import { fetchJson } from '../live/fetch-json';

/** Reads one of a cluster's history routes, again every `refreshMs` while the tab is visible. */
export function useHistory<Answer>(
  cluster: string,
  route: string,
  query: Record<string, string> | undefined,
  refreshMs: number | false,
) {
  return useQuery({
    queryKey: ['history', cluster, route, query],
    queryFn: ({ signal }) =>
      fetchJson<Answer>(clusterApiUrl(cluster, `history/${route}?${new URLSearchParams(query)}`), { signal }),
    enabled: query !== undefined,
    refetchInterval: refreshMs,
    staleTime: 2000,
    retry: false,
    placeholderData: keepPreviousData,
  });
}
