import { resourceName } from '../../flux/coverage';
import { at, records, text } from '../../flux/fields';
import { CRD, kindKey, type GroupKind } from '../../flux/kinds';
import { targetOf, type Target } from '../../flux/ref';
import { perObject } from '../collections';
import type { Draft } from './draft';
import type { Known } from './known';
import type { World } from './world';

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
