import { say } from '../../base/sentence';
import { trueCondition } from '../../kube/conditions';
import { at, text } from '../../kube/fields';
import { core } from '../../kube/group-kind';
import { type Target, targetOf } from '../../kube/ref';
import { isOfPresentSpec } from '../failure';
import type { FluxObject } from '../flux-object';
import { TERRAFORM_GROUP } from '../groups';
import type { ErrorRule } from '../messages/diagnosis';
import { tidy } from '../messages/tidy';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS, KUBECTL_ONLY, NEEDS_ARTIFACT, sourceRefOf } from './defaults';
import type { FluxKind } from './flux-kind';

const hasPlanned = ({ ready }: FluxObject) => ready?.reason === 'TerraformPlannedWithChanges';

function pendingPlan(flux: FluxObject): string | undefined {
  if (!hasPlanned(flux) || flux.spec.approvePlan === 'auto') return undefined;
  return /approvePlan: "([^"]+)"/.exec(flux.ready?.message ?? '')?.[1] ?? text(at(flux.status, 'plan', 'pending'));
}

/** At its retry limit it stalls, and leaves Ready as it was. */
function hasStalled(flux: FluxObject): boolean {
  const stalled = trueCondition(flux.conditions, 'Stalled');
  return !!stalled && isOfPresentSpec(flux, stalled);
}

function awaitedOutputs({ ready }: FluxObject): Target | undefined {
  const [, namespace, name] = /^dependency output secret: '([^'/]+)\/([^']+)'/.exec(ready?.message ?? '') ?? [];
  return namespace && name ? targetOf(core('Secret'), namespace, name) : undefined;
}

const retryLimit: ErrorRule = (_, { reason }) =>
  reason === 'RetryLimitReached' && {
    fault: say`has used up its retries`,
    advice: say`Its Events and its runner's log have the error. Fix it and commit: only a new revision or a change to its spec restarts it.`,
    retry: false,
  };

function output({ spec, namespace }: FluxObject): Target | undefined {
  const name = text(at(spec, 'writeOutputsToSecret', 'name'));
  return name ? targetOf(core('Secret'), namespace, name) : undefined;
}

export const TERRAFORM: FluxKind = {
  group: TERRAFORM_GROUP,
  kind: 'Terraform',
  resource: 'terraforms',
  shortNames: ['tf'],
  controller: 'tofu-controller',
  references: { dependsOn: 'own-kind', sources: sourceRefOf, output },
  gates: { ...NEEDS_ARTIFACT, comparesRevisions: true, awaitedOutputs },
  applies: undefined,
  prunes: (spec) => spec.destroyResourcesOnDeletion === true,
  progress: {
    ...DEFAULT_PROGRESS,
    isAtWork: (flux) => DEFAULT_PROGRESS.isAtWork(flux) && !hasStalled(flux),
    overrun: () => undefined,
    mayBeRoutine: (flux) => !hasPlanned(flux),
    pendingPlan,
  },
  messages: {
    ...DEFAULT_MESSAGES,
    errors: [retryLimit, ...DEFAULT_MESSAGES.errors],
    atWork: ({ ready }) => tidy(ready?.message ?? '') || 'Reconciling',
  },
  commands: KUBECTL_ONLY,
};
