import { tight } from '../base/memo';
import { at, fields, isFields, list, text } from '../kube/fields';
import type { KubeObject } from '../kube/object';
import { type Target, targetOf } from '../kube/ref';
import { FLUX_KINDS } from './kinds';
import { HELM_RELEASE } from './kinds/helm-release';

/** `<namespace>_<name>_<group>_<Kind>`. Names may hold underscores, and RBAC names have `__` for `:`. */
export function parseInventoryId(id: string): Target | undefined {
  const first = id.indexOf('_');
  const last = id.lastIndexOf('_');
  const beforeGroup = id.lastIndexOf('_', last - 1);
  if (first < 0 || beforeGroup <= first + 1 || last === id.length - 1) return undefined;
  const kind = { group: id.slice(beforeGroup + 1, last), kind: id.slice(last + 1) };
  return targetOf(kind, id.slice(0, first), id.slice(first + 1, beforeGroup).replaceAll('__', ':'));
}

/** Undefined when there is none, as on a release before Flux 2.8. */
export function inventoryOf(object: KubeObject): Target[] | undefined {
  const inventory = at(object.status, 'inventory');
  if (!isFields(inventory)) return undefined;
  const entries: Target[] = [];
  for (const entry of list(inventory.entries)) {
    const target = parseInventoryId(text(fields(entry).id));
    if (target) entries.push(target);
  }
  return tight(entries);
}

// A chart's objects may carry the labels of the Kustomization above it too, so a release comes first.
const OWNER_LABELS = [...new Set([HELM_RELEASE, ...FLUX_KINDS])].flatMap((kind) =>
  kind.applies
    ? { kind, name: `${kind.applies.ownerLabel}/name`, namespace: `${kind.applies.ownerLabel}/namespace` }
    : [],
);

/** The applier that an object's labels name. */
export function labelledOwner(object: KubeObject): Target | undefined {
  const labels = fields(object.metadata.labels);
  for (const owner of OWNER_LABELS) {
    const name = text(labels[owner.name]);
    if (name) return targetOf(owner.kind, text(labels[owner.namespace]), name);
  }
  return undefined;
}
