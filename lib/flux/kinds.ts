export interface GroupKind {
  /** Empty for the core group. */
  readonly group: string;
  readonly kind: string;
}

export const KUSTOMIZE_GROUP = 'kustomize.toolkit.fluxcd.io';
export const HELM_GROUP = 'helm.toolkit.fluxcd.io';
export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';
export const GENERATOR_GROUP = 'source.extensions.fluxcd.io';
export const OPERATOR_GROUP = 'fluxcd.controlplane.io';
export const TERRAFORM_GROUP = 'infra.contrib.fluxcd.io';

export interface FluxKind extends GroupKind {
  readonly resource: string;
  readonly shortNames: readonly string[];
}

/** The kinds that are always read, where the cluster serves them. */
export const FLUX_KINDS: readonly FluxKind[] = [
  { group: KUSTOMIZE_GROUP, kind: 'Kustomization', resource: 'kustomizations', shortNames: ['ks'] },
  { group: HELM_GROUP, kind: 'HelmRelease', resource: 'helmreleases', shortNames: ['hr'] },
  { group: SOURCE_GROUP, kind: 'GitRepository', resource: 'gitrepositories', shortNames: ['gitrepo'] },
  { group: SOURCE_GROUP, kind: 'OCIRepository', resource: 'ocirepositories', shortNames: ['ocirepo'] },
  { group: SOURCE_GROUP, kind: 'HelmRepository', resource: 'helmrepositories', shortNames: ['helmrepo'] },
  { group: SOURCE_GROUP, kind: 'HelmChart', resource: 'helmcharts', shortNames: ['hc'] },
  { group: SOURCE_GROUP, kind: 'Bucket', resource: 'buckets', shortNames: [] },
  { group: SOURCE_GROUP, kind: 'ExternalArtifact', resource: 'externalartifacts', shortNames: ['ea'] },
  { group: GENERATOR_GROUP, kind: 'ArtifactGenerator', resource: 'artifactgenerators', shortNames: ['ag'] },
  { group: OPERATOR_GROUP, kind: 'FluxInstance', resource: 'fluxinstances', shortNames: [] },
  { group: OPERATOR_GROUP, kind: 'ResourceSet', resource: 'resourcesets', shortNames: ['rset'] },
  {
    group: OPERATOR_GROUP,
    kind: 'ResourceSetInputProvider',
    resource: 'resourcesetinputproviders',
    shortNames: ['rsip'],
  },
  { group: TERRAFORM_GROUP, kind: 'Terraform', resource: 'terraforms', shortNames: ['tf'] },
];

const FLUX_KIND_BY_NAME = new Map(FLUX_KINDS.map((entry) => [entry.kind, entry]));

export const fluxKindNamed = (kind: string): FluxKind | undefined => FLUX_KIND_BY_NAME.get(kind);
export const isFluxKind = ({ group, kind }: GroupKind): boolean => FLUX_KIND_BY_NAME.get(kind)?.group === group;

export function groupOf(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0 ? '' : apiVersion.slice(0, slash);
}

const isBareGroup = (group: string) =>
  group === '' || group.endsWith('.toolkit.fluxcd.io') || group === GENERATOR_GROUP || group === OPERATOR_GROUP;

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
