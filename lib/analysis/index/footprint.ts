import { text } from '../../kube/fields';
import { isApplier, type FluxObject } from '../../flux/flux-object';
import { isCustomResource, kindKey } from '../../flux/kinds';
import { memoised } from '../../base/memo';
import type { Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex } from '../graph/graph';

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
export function footprintOf(draft: Draft, vertex: FluxVertex): Footprint {
  const { flux } = vertex.known;
  if (flux.kubeConfig || !isApplier(flux)) return NO_FOOTPRINT;
  const applied = draft.ownership.appliedBy(vertex);
  return applied === flux.inventory ? footprintOfInventory(flux) : footprint(flux, applied);
}
