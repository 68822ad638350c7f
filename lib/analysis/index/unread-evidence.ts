import { type Coverage, readability } from '../../kube/coverage';
import { fields, integer } from '../../kube/fields';
import { core, isWorkload } from '../../kube/group-kind';
import { targetOf } from '../../kube/ref';
import type { ClusterIndex } from './cluster-index';
import type { IndexedObject } from './indexed-object';

/** What would tell why a workload is unhealthy, and was not read. */
export interface UnreadEvidence {
  readonly kind: 'Pod' | 'Event';
  readonly why: 'forbidden' | 'pending' | 'failed' | 'not-in-dump';
}

function unreadInCluster(
  coverage: Coverage,
  kind: UnreadEvidence['kind'],
  namespace: string,
): UnreadEvidence | undefined {
  const { partlyRead, namespaces = {} } = coverage.kinds[kind] ?? {};
  const status = readability(coverage, { ...core(kind), namespace });
  if (status === 'forbidden' || status === 'pending') return { kind, why: status };
  // An older snapshot has no `partlyRead`. It was written once all that was wanted had been read.
  if (status === 'read' || !partlyRead || partlyRead.includes(namespace)) return undefined;
  return { kind, why: Object.hasOwn(namespaces, namespace) ? 'failed' : 'pending' };
}

function countsPods({ object }: IndexedObject): boolean {
  const { replicas, currentNumberScheduled, active } = fields(object.status);
  return Boolean(integer(replicas ?? currentNumberScheduled ?? active));
}

/** A workload's Pods tell why it is unhealthy. Where it has none, its Events do. */
export function unreadEvidence(index: ClusterIndex, workload: IndexedObject): UnreadEvidence | undefined {
  const { coverage } = index;
  const { namespace } = workload.target;
  if (!isWorkload(workload.target) || index.podsOf(workload).length) return undefined;
  if (coverage.origin === 'cluster')
    return unreadInCluster(coverage, 'Pod', namespace) ?? unreadInCluster(coverage, 'Event', namespace);
  const isLeftOut =
    coverage.origin === 'dump' && (countsPods(workload) || index.mayLack(targetOf(core('Pod'), namespace, '')));
  return isLeftOut ? { kind: 'Pod', why: 'not-in-dump' } : undefined;
}
