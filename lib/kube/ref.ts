import { interned } from '../base/memo';
import { type GroupKind, groupOf, kindKey } from './group-kind';
import type { KubeObject } from './object';

/** `Kind/namespace/name`, or `Kind/name` when cluster-scoped. */
export type NodeId = string;

export interface Ref extends GroupKind {
  /** Empty when cluster-scoped. */
  readonly namespace: string;
  readonly name: string;
}

export const NAMESPACE_NAME = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

export const idOf = (ref: Ref): NodeId =>
  ref.namespace ? `${kindKey(ref)}/${ref.namespace}/${ref.name}` : `${kindKey(ref)}/${ref.name}`;

export const refOf = (object: KubeObject): Ref => ({
  group: groupOf(object.apiVersion),
  kind: object.kind,
  namespace: object.metadata.namespace ?? '',
  name: object.metadata.name,
});

export const idOfObject = (object: KubeObject): NodeId => idOf(refOf(object));

/** A reference with its id worked out once. */
export interface Target extends Ref {
  readonly id: NodeId;
}

export function targetOf({ group, kind }: GroupKind, namespace: string, name: string): Target {
  const id = interned(idOf({ group, kind, namespace, name }));
  return { group: interned(group), kind: interned(kind), namespace: interned(namespace), name: interned(name), id };
}

/** `namespace/name`, as Flux's messages have it. */
export const pathOf = ({ namespace, name }: Pick<Ref, 'namespace' | 'name'>): string =>
  namespace ? `${namespace}/${name}` : name;
