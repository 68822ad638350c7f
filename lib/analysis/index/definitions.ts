import { resourceName } from '../../flux/resource-name';
import { at, records, text } from '../../kube/fields';
import { CRD, type GroupKind, kindKey } from '../../kube/group-kind';
import { type Target, targetOf } from '../../kube/ref';
import { perCatalogue } from './cluster-index';
import type { IndexedCluster } from './index-cluster';
import type { IndexedObject } from './indexed-object';

const definitionsByKind = perCatalogue((index) => {
  const kindOf = ({ object }: IndexedObject) =>
    kindKey({ group: text(at(object.spec, 'group')), kind: text(at(object.spec, 'names', 'kind')) });
  return new Map(index.ofKind(CRD).map((indexed) => [kindOf(indexed), indexed.target]));
});

/** The CRD of a kind, whether or not it is there. */
export function definitionOf({ index }: IndexedCluster, kind: GroupKind): Target {
  const key = kindKey(kind);
  return definitionsByKind(index).get(key) ?? targetOf(CRD, '', `${resourceName(kind, index.coverage)}.${kind.group}`);
}

export const servedVersions = ({ object }: IndexedObject): string[] =>
  records(at(object.spec, 'versions')).flatMap((entry) => (entry.served === false ? [] : [text(entry.name)]));
