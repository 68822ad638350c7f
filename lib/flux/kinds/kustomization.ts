import { duration, SECOND } from '../../base/duration';
import { conditionNamed, falseCondition, trueCondition } from '../../kube/conditions';
import { at, fields, records, text, time } from '../../kube/fields';
import { type GroupKind, isKind } from '../../kube/group-kind';
import type { KubeObject } from '../../kube/object';
import { type Failure, failureIn, isOfPresentSpec } from '../failure';
import type { FluxObject } from '../flux-object';
import { KUSTOMIZE_GROUP } from '../groups';
import type { Progress } from '../progress';
import { briefRevision } from '../revision';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS, NEEDS_ARTIFACT, sourceRefOf } from './defaults';
import type { FluxKind } from './flux-kind';

export const revisionInProgress = (message: string): string | undefined =>
  / for revision (\S+) with a timeout/.exec(message)?.[1];

export const SSA_ANNOTATION = `${KUSTOMIZE_GROUP}/ssa`;
/** It stops the parent from applying the object that has it. It suspends nothing. */
export const RECONCILE_ANNOTATION = `${KUSTOMIZE_GROUP}/reconcile`;

function leavesAlone({ metadata }: KubeObject): boolean {
  const marks = { ...fields(metadata.labels), ...fields(metadata.annotations) };
  return (
    /^(ignore|ifnotpresent)$/i.test(text(marks[SSA_ANNOTATION])) ||
    /^disabled$/i.test(text(marks[RECONCILE_ANNOTATION]))
  );
}

const currentStep = ({ conditions }: FluxObject) => trueCondition(conditions, 'Reconciling')?.message ?? '';

function failureBehindGate(
  flux: FluxObject,
  offered: string | undefined,
  before: Progress | undefined,
): Failure | undefined {
  if (!offered || offered !== flux.status.lastAttemptedRevision) return undefined;
  if (before?.failure && before.generation === flux.generation && before.revision === offered) return before.failure;
  const healthy = falseCondition(flux.conditions, 'Healthy');
  return healthy?.reason === 'HealthCheckFailed' && isOfPresentSpec(flux, healthy) ? failureIn(healthy) : undefined;
}

export const KUSTOMIZATION: FluxKind = {
  group: KUSTOMIZE_GROUP,
  kind: 'Kustomization',
  resource: 'kustomizations',
  shortNames: ['ks'],
  controller: 'kustomize-controller',
  references: { dependsOn: 'own-kind', sources: sourceRefOf },
  gates: { ...NEEDS_ARTIFACT, comparesRevisions: true },
  applies: {
    ownerLabel: KUSTOMIZE_GROUP,
    pruneOptOut: 'set prune: false on it',
    waits: (spec) => spec.wait === true,
    leavesAlone,
    buildsPath: true,
    inventoryIsComplete: true,
    readsHealthChecks: true,
    expressionsSince: 5,
  },
  prunes: ({ prune, deletionPolicy = 'MirrorPrune' }) =>
    deletionPolicy === 'MirrorPrune' ? prune === true : deletionPolicy !== 'Orphan',
  progress: {
    ...DEFAULT_PROGRESS,
    timeout: ({ spec }, interval) => Math.max(duration(at(spec, 'timeout')) ?? interval - 30 * SECOND, 30 * SECOND),
    isCheckingHealth: (flux) =>
      conditionNamed(flux.conditions, 'Healthy')?.status === 'Unknown' ||
      /^Running health checks/i.test(currentStep(flux)),
    announcedRevision: (flux) => revisionInProgress(currentStep(flux)),
    lastRun: ({ status }) => time(records(status.history)[0]?.lastReconciled),
    hasGotPast: ({ reason }) => reason !== 'HealthCheckFailed',
    failureBehindGate,
    retryAt: ({ ready, retryInterval }, { final, at: failedAt }) =>
      final || ready?.reason === 'DependencyNotReady' || failedAt === undefined
        ? undefined
        : Math.max(failedAt, ready?.since ?? 0) + retryInterval,
  },
  messages: {
    ...DEFAULT_MESSAGES,
    isHealthFailure: (_, { reason }) => reason === 'HealthCheckFailed',
    failureVerb: 'cannot apply',
    atWork: (_, { checkingHealth, revision }) =>
      `${checkingHealth ? 'Checking the health of' : 'Applying'} ${briefRevision(revision) || 'its source'}`,
  },
  commands: { noun: 'ks', takesWithSource: true },
};

export const isKustomization = (ref: GroupKind): boolean => isKind(ref, KUSTOMIZATION);
