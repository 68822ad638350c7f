import { conditionsOf } from '../conditions';
import { at } from '../fields';
import { groupOf } from '../group-kind';
import type { KubeObject } from '../object';

/** What a custom resource says of itself in words that kstatus does not read. */
export interface OwnPhase {
  /** Where it says so, and what: `status.runStatus` and `applying`. Empty before its controller has written any. */
  readonly path: string;
  readonly value: string;
  readonly reads: 'good' | 'bad' | 'busy';
  /** `healthCheckExprs` that would wait for it. */
  readonly current: string;
  readonly failed?: string;
  /** The final values are known, or the present one is final. Otherwise `current` is a guess. */
  readonly certain: boolean;
  readonly fromCondition?: true;
}

const GOOD =
  /^(applied|planned_and_finished|ready|running|succe\w+|complete\w*|active|available|healthy|bound|deployed|provisioned|synced|ok|green|established|online|true)$|healthy state/i;
const BAD = /fail|error|cancel|discard|degraded|unhealthy|invalid|^red$/i;
const PHASE_PATHS = [
  ['phase'],
  ['state'],
  ['runStatus'],
  ['runStatus', 'status'],
  ['status'],
  ['health'],
  ['health', 'status'],
];
const READINESS_TYPES = ['Available', 'Healthy', 'Programmed', 'Reconciled', 'Synced', 'Succeeded'];

const readsAs = (value: string): OwnPhase['reads'] => (BAD.test(value) ? 'bad' : GOOD.test(value) ? 'good' : 'busy');
const literal = (value: string) => `'${value.replace(/[\\']/g, '\\$&').replace(/\p{Cc}/gu, '')}'`;

/** Its `runStatus` is a string in v1alpha1 and an object from v1alpha2 on. */
function workspacePhase({ apiVersion, status }: KubeObject): OwnPhase {
  const runStatus = at(status, 'runStatus');
  const isFlat = typeof runStatus === 'string' || (runStatus === undefined && apiVersion.endsWith('/v1alpha1'));
  const path = isFlat ? 'status.runStatus' : 'status.runStatus.status';
  const found = isFlat ? runStatus : at(runStatus, 'status');
  const value = typeof found === 'string' ? found : '';
  return {
    path,
    value,
    reads: readsAs(value),
    current: `${path} in ['applied', 'planned_and_finished']`,
    failed: `${path} in ['errored', 'canceled', 'discarded']`,
    certain: true,
  };
}

export function ownPhaseOf(object: KubeObject): OwnPhase | undefined {
  if (object.kind === 'Workspace' && groupOf(object.apiVersion) === 'app.terraform.io') return workspacePhase(object);
  for (const steps of PHASE_PATHS) {
    const value = at(object.status, ...steps);
    if (typeof value !== 'string' || !value) continue;
    const path = ['status', ...steps].join('.');
    const reads = readsAs(value);
    return {
      path,
      value,
      reads,
      current: `${path} == ${literal(reads === 'good' ? value : 'Ready')}`,
      ...(reads === 'bad' && { failed: `${path} == ${literal(value)}` }),
      certain: reads === 'good',
    };
  }
  const condition = conditionsOf(object).find(({ type }) => READINESS_TYPES.includes(type));
  if (!condition) return undefined;
  return {
    path: `its ${condition.type} condition`,
    value: condition.status,
    reads: condition.status === 'True' ? 'good' : 'busy',
    current: `status.conditions.exists(c, c.type == '${condition.type}' && c.status == 'True')`,
    certain: true,
    fromCondition: true,
  };
}
