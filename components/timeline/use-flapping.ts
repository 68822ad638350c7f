import { useMemo } from 'react';
import type { Flapping } from '@/lib/api/history';
import type { NodeId } from '@/lib/kube/ref';
import { useHistory } from './use-history';

/** How often each flapping node failed in the hour before `at`, or before now. Pass `enabled: false` for a dump. */
export function useFlapping(cluster: string, at?: string, enabled = true): ReadonlyMap<NodeId, number> {
  const query: Record<string, string> = at ? { at } : {};
  const { data } = useHistory<Flapping>(cluster, 'flapping', enabled ? query : undefined, !at && 15_000);
  return useMemo(() => new Map(Object.entries(data?.nodes ?? {})), [data]);
}
