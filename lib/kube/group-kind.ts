export interface GroupKind {
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
}

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

const isBareGroup = (group: string) =>
  group === '' ||
  group.endsWith('.toolkit.fluxcd.io') ||
  group === 'source.extensions.fluxcd.io' ||
  group === 'fluxcd.controlplane.io';

/** The first part of a node id: `Kustomization`, `Pod`, `Deployment.apps`. */
export const kindKey = ({ group, kind }: GroupKind): string => (isBareGroup(group) ? kind : `${kind}.${group}`);

export const core = (kind: string): GroupKind => ({ group: '', kind });
export const CRD: GroupKind = { group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition' };

export const WORKLOAD_KINDS: readonly GroupKind[] = [
  { group: 'apps', kind: 'Deployment' },
  { group: 'apps', kind: 'StatefulSet' },
  { group: 'apps', kind: 'DaemonSet' },
  { group: 'batch', kind: 'Job' },
];

export const isKind = (a: GroupKind, b: GroupKind): boolean => a.kind === b.kind && a.group === b.group;
export const isWorkload = (ref: GroupKind): boolean =>
  (ref.group === 'apps' || ref.group === 'batch') && WORKLOAD_KINDS.some((kind) => isKind(kind, ref));
export const isSecret = ({ group, kind }: GroupKind): boolean => group === '' && kind === 'Secret';

// Not every group under k8s.io is built in: the Gateway API and volume snapshots come as CRDs.
const BUILT_IN_GROUPS = new Set([
  ...['', 'apps', 'batch', 'autoscaling', 'policy', 'extensions'],
  ...[
    ...['admissionregistration', 'apiextensions', 'apiregistration', 'authentication', 'authorization'],
    ...['certificates', 'coordination', 'discovery', 'events', 'flowcontrol.apiserver', 'internal.apiserver'],
    ...['networking', 'node', 'rbac.authorization', 'resource', 'scheduling', 'storage', 'storagemigration'],
  ].map((name) => `${name}.k8s.io`),
]);

export const isBuiltIn = (group: string): boolean => BUILT_IN_GROUPS.has(group);

/** Of a kind that neither Kubernetes nor Flux brings. */
export const isCustomResource = ({ group }: GroupKind): boolean => !isBuiltIn(group) && !isBareGroup(group);

/** The usual plural, for where there is no discovery to ask. */
export function guessResource(kind: string): string {
  const lower = kind.toLowerCase();
  if (lower.endsWith('endpoints')) return lower;
  if (/(s|x|ch|sh)$/.test(lower)) return `${lower}es`;
  return /[^aeiou]y$/.test(lower) ? `${lower.slice(0, -1)}ies` : `${lower}s`;
}

export const isDeployment = ({ group, kind }: GroupKind): boolean => group === 'apps' && kind === 'Deployment';
export const isDaemonSet = ({ group, kind }: GroupKind): boolean => group === 'apps' && kind === 'DaemonSet';
export const isJob = ({ group, kind }: GroupKind): boolean => group === 'batch' && kind === 'Job';
export const isNamespace = ({ group, kind }: GroupKind): boolean => group === '' && kind === 'Namespace';
export const isPod = ({ group, kind }: GroupKind): boolean => group === '' && kind === 'Pod';
export const isService = ({ group, kind }: GroupKind): boolean => group === '' && kind === 'Service';
export const isConfig = ({ group, kind }: GroupKind): boolean =>
  group === '' && (kind === 'Secret' || kind === 'ConfigMap');

/** Built-in kinds that can be unhealthy in another way than by being absent or deleted. */
export const hasHealth = (kind: GroupKind): boolean =>
  isWorkload(kind) || isPod(kind) || isKind(kind, core('PersistentVolumeClaim'));

export const DEPLOYMENT: GroupKind = { group: 'apps', kind: 'Deployment' };
