import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { clusterApiUrl } from '@/lib/api/base-path';
import type { NodeDetail } from '@/lib/report/node-detail';
import type { ReportNode } from '@/lib/report/report';
import { fetchJson } from '../live/fetch-json';

/** Asking also keeps the node's Pods and Events watched, so it asks again now and then, and when the node changes. */
export function useNodeDetail(cluster: string, { id, state, message, revision }: ReportNode) {
  return useQuery({
    queryKey: ['node', cluster, id, state, message, revision],
    queryFn: ({ signal }) =>
      fetchJson<NodeDetail>(clusterApiUrl(cluster, `node?${new URLSearchParams({ id })}`), { signal }),
    refetchInterval: 10_000,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
