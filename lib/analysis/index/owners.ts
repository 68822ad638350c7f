import { isApplier, type FluxObject } from '../../flux/flux-object';
import type { NodeId, Target } from '../../kube/ref';
import { append } from '../../base/collections';
import type { Known } from './indexed-object';
import type { World } from './cluster-index';

/** These get owner labels by copy, or from a controller, and not by being applied. */
const LABELLED_AT_SECOND_HAND = new Set(['Pod', 'ReplicaSet', 'HelmChart', 'Endpoints', 'EndpointSlice']);

/** Who claims what in this cluster. An applier is its index among the Flux objects. */
export interface Claims {
  /** The first whose inventory lists it. */
  readonly lister: ReadonlyMap<NodeId, number>;
  readonly shared: ReadonlyMap<NodeId, readonly number[]>;
  /** By owner label, for what no inventory lists. */
  readonly labeller: ReadonlyMap<NodeId, number>;
  /** By the index of a Flux object. */
  readonly ownerOfFlux: readonly (number | undefined)[];
}

/** `listed` is what each Flux object says that it applies. */
export function claimsOf(world: World, listed: readonly (readonly Target[])[]): Claims {
  const appliers = new Map<NodeId, number>();
  const lister = new Map<NodeId, number>();
  const labeller = new Map<NodeId, number>();
  const shared = new Map<NodeId, number[]>();
  world.fluxObjects.forEach((flux, index) => {
    if (!isApplier(flux) || flux.kubeConfig) return;
    appliers.set(flux.id, index);
    for (const { id } of listed[index] ?? []) {
      const first = lister.get(id);
      if (first === undefined) lister.set(id, index);
      else if ((shared.get(id)?.at(-1) ?? first) !== index) {
        if (!shared.has(id)) append(shared, id, first);
        append(shared, id, index);
      }
    }
  });
  for (const { labelledOwner, target } of world.all()) {
    if (!labelledOwner || LABELLED_AT_SECOND_HAND.has(target.kind) || lister.has(target.id)) continue;
    const owner = appliers.get(labelledOwner.id);
    if (owner !== undefined) labeller.set(target.id, owner);
  }
  const ownerOfFlux = world.fluxObjects.map(({ id }) => lister.get(id) ?? labeller.get(id));
  return { lister, shared, labeller, ownerOfFlux };
}

const inventoryKey = (flux: FluxObject | undefined) => flux?.inventory?.map(({ id }) => id).join('\n');

/** Whether a change to an object leaves all that `claimsOf` reads of it as it was. */
export const claimsTheSame = (before: Known | undefined, after: Known | undefined): boolean =>
  before?.labelledOwner?.id === after?.labelledOwner?.id &&
  !before?.flux?.kubeConfig === !after?.flux?.kubeConfig &&
  inventoryKey(before?.flux) === inventoryKey(after?.flux);
