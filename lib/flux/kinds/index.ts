import type { GroupKind } from '../../kube/group-kind';
import { ARTIFACT_GENERATOR } from './artifact-generator';
import type { FluxKind } from './flux-kind';
import { FLUX_INSTANCE, INPUT_PROVIDER, RESOURCE_SET } from './flux-operator';
import { HELM_RELEASE } from './helm-release';
import { KUSTOMIZATION } from './kustomization';
import { BUCKET, EXTERNAL_ARTIFACT, GIT_REPOSITORY, HELM_CHART, HELM_REPOSITORY, OCI_REPOSITORY } from './sources';
import { TERRAFORM } from './terraform';

/** The kinds that are always read, where the cluster serves them. */
export const FLUX_KINDS: readonly FluxKind[] = [
  KUSTOMIZATION,
  HELM_RELEASE,
  GIT_REPOSITORY,
  OCI_REPOSITORY,
  HELM_REPOSITORY,
  HELM_CHART,
  BUCKET,
  EXTERNAL_ARTIFACT,
  ARTIFACT_GENERATOR,
  FLUX_INSTANCE,
  RESOURCE_SET,
  INPUT_PROVIDER,
  TERRAFORM,
];

const BY_NAME = new Map(FLUX_KINDS.map((entry) => [entry.kind, entry]));

export const fluxKindNamed = (kind: string): FluxKind | undefined => BY_NAME.get(kind);

export function fluxKindOf({ group, kind }: GroupKind): FluxKind | undefined {
  const named = BY_NAME.get(kind);
  return named?.group === group ? named : undefined;
}

export const isFluxKind = (kind: GroupKind): boolean => !!fluxKindOf(kind);
