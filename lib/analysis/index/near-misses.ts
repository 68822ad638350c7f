import { distance } from 'fastest-levenshtein';
import { fluxKindOf, isFluxKind } from '../../flux/kinds';
import { type GroupKind, isKind, isWorkload } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import type { IndexedCluster } from './index-cluster';

export interface NearMiss {
  readonly is: 'other-group' | 'swapped' | 'other-namespace' | 'other-kind' | 'similar-name';
  readonly target: Target;
}

const MOST = 3;
const takesDependsOn = (kind: GroupKind) => fluxKindOf(kind)?.references.dependsOn !== 'nothing';

function isSimilar(a: string, b: string): boolean {
  const allowed = Math.min(a.length, b.length) < 6 ? 1 : 2;
  return (
    a.endsWith(`-${b}`) ||
    b.endsWith(`-${a}`) ||
    (Math.abs(a.length - b.length) <= allowed && distance(a, b) <= allowed)
  );
}

const isRelative = (a: Target, b: Target) =>
  isFluxKind(a) && isFluxKind(b) ? takesDependsOn(a) === takesDependsOn(b) : isWorkload(a) && isWorkload(b);

/** What someone may have meant by a reference to nothing, likeliest first. */
export function nearMisses({ index }: IndexedCluster, missing: Target): NearMiss[] {
  const as = (is: NearMiss['is'], targets: Target[]) => targets.map((target) => ({ is, target }));
  const namesakes = index.named(missing.name).map(({ target }) => target);
  const swapped = index.named(missing.namespace).map(({ target }) => target);
  const otherKinds = namesakes.filter((target) => !isKind(target, missing) && isRelative(target, missing));
  const neighbours = index.inNamespace(missing, missing.namespace).map(({ target }) => target);
  return [
    ...as(
      'other-group',
      namesakes.filter(
        ({ kind, group, namespace }) =>
          kind === missing.kind && namespace === missing.namespace && group !== missing.group,
      ),
    ),
    ...as(
      'swapped',
      swapped.filter((target) => isKind(target, missing) && target.namespace === missing.name),
    ),
    ...as(
      'other-namespace',
      namesakes.filter((target) => isKind(target, missing)),
    ),
    ...as(
      'other-kind',
      otherKinds.filter((target) => target.namespace === missing.namespace),
    ),
    ...as(
      'similar-name',
      neighbours.filter((target) => isSimilar(target.name, missing.name)),
    ),
    ...as(
      'other-kind',
      otherKinds.filter((target) => target.namespace !== missing.namespace),
    ),
  ].slice(0, MOST);
}
