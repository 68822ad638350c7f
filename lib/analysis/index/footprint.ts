import { memoised } from '../../base/memo';
import { type FluxObject, isApplier } from '../../flux/flux-object';
import { text } from '../../kube/fields';
import { isCustomResource, kindKey } from '../../kube/group-kind';
import type { Target } from '../../kube/ref';
import type { FluxEntry, IndexedCluster } from './index-cluster';

interface Footprint {
  /** The namespaces other than its own that it writes to. */
  readonly namespaces: readonly string[];
  /** One object of each custom kind that it applies. */
  readonly customKinds: readonly Target[];
}

const NO_FOOTPRINT: Footprint = { namespaces: [], customKinds: [] };

function footprint(flux: FluxObject, applied: readonly Target[]): Footprint {
  const namespaces = new Set([text(flux.spec.targetNamespace), ...applied.map(({ namespace }) => namespace)]);
  const customKinds = new Map(applied.filter(isCustomResource).map((target) => [kindKey(target), target]));
  namespaces.delete('');
  namespaces.delete(flux.namespace);
  return namespaces.size || customKinds.size
    ? { namespaces: [...namespaces].sort(), customKinds: [...customKinds.values()] }
    : NO_FOOTPRINT;
}

const footprintOfInventory = memoised((flux: FluxObject) => footprint(flux, flux.inventory ?? []));

/** What an applier touches in this cluster. */
export function footprintOf({ ownership }: IndexedCluster, node: FluxEntry): Footprint {
  const { flux } = node;
  if (flux.kubeConfig || !isApplier(flux)) return NO_FOOTPRINT;
  const applied = ownership.appliedBy(node);
  return applied === flux.inventory ? footprintOfInventory(flux) : footprint(flux, applied);
}
