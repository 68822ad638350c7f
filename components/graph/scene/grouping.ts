import { groupBy, perObject } from '@/lib/base/collections';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import type { Wiring } from '@/lib/report/chains';

export const FOLD_MODES = ['namespace', 'owner', 'nothing'] as const;
export type FoldMode = (typeof FOLD_MODES)[number];

interface Grouping {
  readonly plural: string;
  group(ids: readonly NodeId[], wiring: Wiring): ReadonlyMap<string, readonly NodeId[]>;
  describe(key: string): { caption: string; title: string };
}

/** What applies it. A generated chart or a workload has no such edge, and goes with the one object that uses it. */
function ownerOf(id: NodeId, wiring: Wiring): NodeId {
  const applier = (of: NodeId) => wiring.needs(of).find((edge) => edge.type === 'appliedBy')?.to;
  const users = wiring.neededBy(id);
  const onlyUser = users.length === 1 ? users[0]?.from : undefined;
  const owns = users.some((edge) => edge.type === 'appliedBy');
  return applier(id) ?? (owns ? id : onlyUser && applier(onlyUser)) ?? '';
}

export const GROUPINGS: Record<Exclude<FoldMode, 'nothing'>, Grouping> = {
  namespace: {
    plural: 'namespaces',
    group: perObject((ids: readonly NodeId[]) => groupBy(ids, (id) => parseId(id).namespace)),
    describe: (key) =>
      key ? { caption: 'Namespace', title: key } : { caption: 'No namespace', title: 'Cluster-wide' },
  },
  owner: {
    plural: 'owners',
    group: (ids, wiring) => groupBy(ids, (id) => ownerOf(id, wiring)),
    describe: (key) =>
      key ? { caption: 'Applied by', title: parseId(key).name } : { caption: 'Not applied by Flux', title: 'No owner' },
  },
};
