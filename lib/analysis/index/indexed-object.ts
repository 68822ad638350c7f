import { type Memoised, memoised, newMemo } from '../../base/memo';
import { type FluxObject, readFluxObject } from '../../flux/flux-object';
import { labelledOwner } from '../../flux/inventory';
import { fluxKindOf } from '../../flux/kinds';
import { isPod, isSecret } from '../../kube/group-kind';
import type { Health } from '../../kube/health/health';
import { polledStatus } from '../../kube/health/kstatus';
import { isKubeObject, type KubeObject } from '../../kube/object';
import { refOf, type Target, targetOf } from '../../kube/ref';

/** An object with what is worked out once for as long as it does not change. */
export interface IndexedObject extends Memoised {
  readonly target: Target;
  readonly object: KubeObject;
  readonly flux: FluxObject | undefined;
  readonly labelledOwner: Target | undefined;
}

const cache = new WeakMap<KubeObject, IndexedObject>();

/** Undefined for a Secret, and for what is no object. */
export function indexObject(object: KubeObject): IndexedObject | undefined {
  let indexed = cache.get(object);
  if (indexed || !isKubeObject(object)) return indexed;
  const ref = refOf(object);
  const target = targetOf(ref, ref.namespace, ref.name);
  if (isSecret(target)) return undefined;
  const rules = fluxKindOf(target);
  const flux = rules && readFluxObject(object, target, rules);
  indexed = { target, object, flux, labelledOwner: labelledOwner(object), memo: flux?.memo ?? newMemo() };
  cache.set(object, indexed);
  return indexed;
}

const timelessStatus = memoised(({ object }: IndexedObject) => polledStatus(object, 0));

/** As a health check without expressions finds it. Only a Pod's depends on the time. */
export const polledHealth = (indexed: IndexedObject, now: number): Health =>
  isPod(indexed.target) ? polledStatus(indexed.object, now) : timelessStatus(indexed);
