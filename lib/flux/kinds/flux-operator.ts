import { type GroupKind, isKind } from '../../kube/group-kind';
import { OPERATOR_GROUP } from '../groups';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS, KUBECTL_ONLY, NEEDS_ARTIFACT } from './defaults';
import type { FluxKind } from './flux-kind';

// The kinds of Flux Operator. They have no `status.observedGeneration`, only one in each condition.

const OF_OPERATOR = {
  group: OPERATOR_GROUP,
  controller: 'flux-operator',
  references: { dependsOn: 'nothing', sources: () => [] },
  gates: NEEDS_ARTIFACT,
  progress: { ...DEFAULT_PROGRESS, suspendAnnotation: `${OPERATOR_GROUP}/reconcile` },
  messages: DEFAULT_MESSAGES,
  commands: KUBECTL_ONLY,
} satisfies Partial<FluxKind>;

const pruneOptOut = `annotate them with ${OPERATOR_GROUP}/prune: disabled`;

export const FLUX_INSTANCE: FluxKind = {
  ...OF_OPERATOR,
  kind: 'FluxInstance',
  resource: 'fluxinstances',
  shortNames: [],
  // It hands its sync objects over to Git.
  applies: {
    ownerLabel: OPERATOR_GROUP,
    pruneOptOut,
    waits: (spec) => spec.wait !== false,
    sharesOwnership: () => true,
  },
};

export const RESOURCE_SET: FluxKind = {
  ...OF_OPERATOR,
  kind: 'ResourceSet',
  resource: 'resourcesets',
  shortNames: ['rset'],
  references: { dependsOn: 'any-kind', sources: () => [] },
  applies: { ownerLabel: `resourceset.${OPERATOR_GROUP}`, pruneOptOut, waits: (spec) => spec.wait === true },
  prunes: () => true,
};

export const INPUT_PROVIDER: FluxKind = {
  ...OF_OPERATOR,
  kind: 'ResourceSetInputProvider',
  resource: 'resourcesetinputproviders',
  shortNames: ['rsip'],
  applies: undefined,
};

export const isResourceSet = (ref: GroupKind): boolean => isKind(ref, RESOURCE_SET);
export const isFluxInstance = (ref: GroupKind): boolean => isKind(ref, FLUX_INSTANCE);

/** A ResourceSet judges these by their Ready condition, and all others by kstatus. */
export const isJudgedByReady = (ref: GroupKind): boolean => isKind(ref, RESOURCE_SET) || isKind(ref, INPUT_PROVIDER);
