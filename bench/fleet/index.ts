import { HELM_GROUP, KUSTOMIZE_GROUP, SOURCE_GROUP } from '@/lib/flux/groups';
import type { KubeObject } from '@/lib/kube/object';
import { kustomizationOf } from './kustomization';
import { entry, keyOf, ownedBy } from './parts';
import { type Name, planFleet, type Unit } from './plan';
import { releaseOf } from './release';
import { hubSources } from './sources';
import { workloadOf } from './workload';

export { failing, rerunning } from './kustomization';

export const FLEET_CAUSES = 7;

/** Gives each unit's first dependency that is not ready, as kustomize-controller would find it. */
function gatesOf(units: readonly Unit[]) {
  const byKey = new Map(units.map((unit) => [keyOf(unit), unit]));
  const ready = new Map<string, boolean>();
  const heldBy = (unit: Unit) => unit.dependsOn.find((name) => !isReady(name));
  function isReady(name: Name): boolean {
    const key = keyOf(name);
    const unit = byKey.get(key);
    if (unit && !ready.has(key)) {
      // The members of a cycle meet this entry.
      ready.set(key, false);
      ready.set(key, !unit.incident && !heldBy(unit));
    }
    return ready.get(key) ?? false;
  }
  return heldBy;
}

function inventoriesOf(units: readonly Unit[], sources: readonly KubeObject[]) {
  const inventories = new Map(units.map((unit): [Unit, object[]] => [unit, []]));
  for (const unit of units) {
    const { namespace, name, target, form, parent } = unit;
    const own = inventories.get(unit);
    inventories.get(parent ?? unit)?.push(entry(namespace, name, KUSTOMIZE_GROUP, 'Kustomization'));
    if (namespace === 'flux-system') own?.push(entry('', target, '', 'Namespace'));
    if (form === 'release') own?.push(entry(target, name, HELM_GROUP, 'HelmRelease', 'v2'));
    if (form === 'workload') own?.push(entry(target, name, 'apps', 'Deployment'));
    if (!parent) own?.push(...sources.map(({ kind, metadata }) => entry(namespace, metadata.name, SOURCE_GROUP, kind)));
  }
  return inventories;
}

/**
 * A cluster of `size` Flux objects with their statuses, Namespaces and Deployments: a platform under teams of a
 * namespace each, on a few hub sources. `FLEET_CAUSES` incidents stand. The same arguments give the same objects.
 */
export function generateFleet({ size, now = Date.parse('2026-01-01T12:00:00Z') }: { size: number; now?: number }) {
  const units = planFleet(size);
  const sources = hubSources(now);
  const heldBy = gatesOf(units);
  const inventories = inventoriesOf(units, sources);
  const namespaces = [...new Set(units.map((unit) => unit.target))].map((name): KubeObject => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  }));
  const applied = units.flatMap((unit) => [
    kustomizationOf(unit, inventories.get(unit) ?? [], heldBy(unit), now),
    ...(unit.form === 'release' ? releaseOf(unit, now) : []),
    ...(unit.form === 'workload' ? workloadOf(unit, ownedBy('kustomize', unit), now) : []),
  ]);
  return [...namespaces, ...sources, ...applied];
}
