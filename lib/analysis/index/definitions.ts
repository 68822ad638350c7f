import { resourceName } from '../../kube/coverage';
import { at, records, text } from '../../kube/fields';
import { CRD, kindKey, type GroupKind } from '../../flux/kinds';
import { targetOf, type Target } from '../../kube/ref';
import { perObject } from '../../base/collections';
import type { Draft } from '../tracers/graph-builder';
import type { Known } from './indexed-object';
import type { World } from './cluster-index';

const definitionsByKind = perObject((world: World) => {
  const kindOf = ({ object }: Known) =>
    kindKey({ group: text(at(object.spec, 'group')), kind: text(at(object.spec, 'names', 'kind')) });
  return new Map(world.ofKind(CRD).map((known) => [kindOf(known), known.target]));
});

/** The CRD of a kind, whether or not it is there. */
export function definitionOf({ world }: Draft, kind: GroupKind): Target {
  const key = kindKey(kind);
  return definitionsByKind(world).get(key) ?? targetOf(CRD, '', `${resourceName(kind, world.coverage)}.${kind.group}`);
}

export const servedVersions = ({ object }: Known): string[] =>
  records(at(object.spec, 'versions')).flatMap((entry) => (entry.served === false ? [] : [text(entry.name)]));
