import { at, text } from '../../kube/fields';
import type { FluxObject } from '../flux-object';
import { TERRAFORM_GROUP } from '../groups';
import { tidy } from '../messages/tidy';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS, KUBECTL_ONLY, NEEDS_ARTIFACT, sourceRefOf } from './defaults';
import type { FluxKind } from './flux-kind';

const hasPlanned = ({ ready }: FluxObject) => ready?.reason === 'TerraformPlannedWithChanges';

function pendingPlan(flux: FluxObject): string | undefined {
  if (!hasPlanned(flux) || flux.spec.approvePlan === 'auto') return undefined;
  return /approvePlan: "([^"]+)"/.exec(flux.ready?.message ?? '')?.[1] ?? text(at(flux.status, 'plan', 'pending'));
}

export const TERRAFORM: FluxKind = {
  group: TERRAFORM_GROUP,
  kind: 'Terraform',
  resource: 'terraforms',
  shortNames: ['tf'],
  controller: 'tofu-controller',
  references: { dependsOn: 'own-kind', sources: sourceRefOf },
  gates: { ...NEEDS_ARTIFACT, comparesRevisions: true },
  applies: undefined,
  progress: { ...DEFAULT_PROGRESS, overrun: () => undefined, mayBeRoutine: (flux) => !hasPlanned(flux), pendingPlan },
  messages: { ...DEFAULT_MESSAGES, atWork: ({ ready }) => tidy(ready?.message ?? '') || 'Reconciling' },
  commands: KUBECTL_ONLY,
};
