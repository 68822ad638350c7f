import { at, fields, integer, text, time } from './fields';
import { groupOf } from './group-kind';
import type { KubeObject } from './object';
import { idOf, type NodeId } from './ref';

export interface ClusterEvent {
  readonly about: NodeId;
  readonly type: string;
  readonly reason: string;
  readonly message: string;
  readonly count: number;
  readonly at: number | undefined;
  /** The revision that a Kustomization was working on. */
  readonly revision: string;
}

export const lastSeen = (event: KubeObject): number | undefined =>
  time(at(event.series, 'lastObservedTime')) ??
  time(event.lastTimestamp) ??
  time(event.eventTime) ??
  time(event.metadata.creationTimestamp);

export function readEvent(event: KubeObject): ClusterEvent {
  const { apiVersion, kind, namespace, name } = fields(event.involvedObject);
  return {
    about: idOf({ group: groupOf(text(apiVersion)), kind: text(kind), namespace: text(namespace), name: text(name) }),
    type: text(event.type),
    reason: text(event.reason),
    message: text(event.message),
    count: integer(at(event.series, 'count')) ?? integer(event.count) ?? 1,
    at: lastSeen(event),
    revision: text(event.revision),
  };
}

/** The Events of cluster-scoped objects are kept in `default`. */
export const eventNamespace = (namespaceOfObject: string): string => namespaceOfObject || 'default';
