export const KUSTOMIZE_GROUP = 'kustomize.toolkit.fluxcd.io';
export const HELM_GROUP = 'helm.toolkit.fluxcd.io';
export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';
export const GENERATOR_GROUP = 'source.extensions.fluxcd.io';
export const OPERATOR_GROUP = 'fluxcd.controlplane.io';
export const TERRAFORM_GROUP = 'infra.contrib.fluxcd.io';
