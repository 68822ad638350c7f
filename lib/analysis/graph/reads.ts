import { append } from '../../base/collections';
import { type GroupKind, isKind } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import type { IndexedObject } from '../index/indexed-object';

/** A kind to be read, and the namespace that matters in case the whole cluster may not be listed. */
export type KindRead = GroupKind & { readonly namespace: string };

/** What a stage needs read. */
export interface Reads {
  readonly kinds?: readonly KindRead[];
  /** Workloads whose Pods are needed. */
  readonly podsOf?: readonly IndexedObject[];
  readonly eventsOf?: readonly Target[];
  /** Namespaces whose Warning Events are all needed, as for Pods that are gone and cannot be named. */
  readonly eventsIn?: readonly string[];
}

export const kindsIn = (namespace: string, ...kinds: readonly GroupKind[]): KindRead[] =>
  kinds.map(({ group, kind }) => ({ group, kind, namespace }));

/** Each kind once for each namespace. */
export function distinctKinds(lists: Iterable<readonly KindRead[]>): KindRead[] {
  const byNamespace = new Map<string, KindRead[]>();
  for (const list of lists)
    for (const read of list) {
      const { group, kind, namespace } = read;
      if (!byNamespace.get(namespace)?.some((known) => isKind(known, read)))
        append(byNamespace, namespace, { group, kind, namespace });
    }
  return [...byNamespace.values()].flat();
}
