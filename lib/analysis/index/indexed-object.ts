import { readFluxObject, type FluxObject } from '../../flux/flux-object';
import { labelledOwner } from '../../flux/inventory';
import { groupOf, isFluxKind, isSecret } from '../../flux/kinds';
import { newMemo, type Memoised } from '../../base/memo';
import { isKubeObject, type KubeObject } from '../../kube/object';
import { targetOf, type Target } from '../../kube/ref';

/** An object with what is worked out once for as long as it does not change. */
export interface Known extends Memoised {
  readonly target: Target;
  readonly object: KubeObject;
  readonly flux: FluxObject | undefined;
  readonly labelledOwner: Target | undefined;
}

const cache = new WeakMap<KubeObject, Known>();

/** Undefined for a Secret, and for what is no object. */
export function know(object: KubeObject): Known | undefined {
  let known = cache.get(object);
  if (known || !isKubeObject(object)) return known;
  const target = targetOf(
    { group: groupOf(object.apiVersion), kind: object.kind },
    object.metadata.namespace ?? '',
    object.metadata.name,
  );
  if (isSecret(target)) return undefined;
  const flux = isFluxKind(target) ? readFluxObject(object, target) : undefined;
  known = { target, object, flux, labelledOwner: labelledOwner(object), memo: flux?.memo ?? newMemo() };
  cache.set(object, known);
  return known;
}
