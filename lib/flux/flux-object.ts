import { conditionNamed, conditionsOf, type Condition } from '../kube/conditions';
import { duration, MINUTE, SECOND } from '../base/duration';
import { at, fields, integer, text, time, type Fields } from '../kube/fields';
import { inventoryOf } from './inventory';
import { OPERATOR_GROUP } from './kinds';
import { compact, newMemo, type Memoised } from '../base/memo';
import type { KubeObject } from '../kube/object';
import type { Target } from '../kube/ref';
import { dependenciesOf, healthChecksOf, inputsOf, sourcesOf, type Dependency, type InputRef } from './references';

/** What the gates need of a Flux object, read once. */
export interface FluxObject extends Target, Memoised {
  readonly object: KubeObject;
  readonly spec: Fields;
  readonly status: Fields;
  readonly conditions: readonly Condition[];
  readonly ready: Condition | undefined;
  readonly generation: number;
  readonly observedGeneration: number | undefined;
  readonly created: number | undefined;
  readonly suspended: boolean;
  readonly deleting: boolean;
  readonly dependencies: readonly Dependency[];
  readonly sources: readonly Target[];
  readonly inputs: readonly InputRef[];
  /** Set when it applies to another cluster. */
  readonly kubeConfig: Target | undefined;
  readonly inventory: readonly Target[] | undefined;
  readonly healthChecks: readonly Target[];
  /** Whether it waits for the health of all that it applies. */
  readonly waits: boolean;
  /** The revision of its artifact. Undefined without an artifact. */
  readonly artifact: string | undefined;
  readonly interval: number;
  readonly retryInterval: number;
  readonly timeout: number;
}

const APPLIERS = new Set(['Kustomization', 'HelmRelease', 'ResourceSet', 'FluxInstance']);
export const isApplier = ({ kind }: FluxObject): boolean => APPLIERS.has(kind);

/** It has no status, ever: existing is enough. */
export const isOciHelmRepository = ({ kind, spec }: FluxObject): boolean =>
  kind === 'HelmRepository' && spec.type === 'oci';

/** `install` or `upgrade`: the last that was tried, or else the one that comes next. */
export const helmActionOf = (status: Fields): string =>
  text(status.lastAttemptedReleaseAction) || (integer(status.lastReleaseRevision) ? 'upgrade' : 'install');

function waitsForHealth(kind: string, spec: Fields, status: Fields): boolean {
  if (kind === 'HelmRelease') return at(spec, helmActionOf(status), 'disableWait') !== true;
  return kind === 'FluxInstance' ? spec.wait !== false : APPLIERS.has(kind) && spec.wait === true;
}

function timeoutOf(kind: string, spec: Fields, status: Fields, annotations: Fields, interval: number): number {
  if (kind === 'Kustomization') return Math.max(duration(spec.timeout) ?? interval - 30 * SECOND, 30 * SECOND);
  const ofAction = kind === 'HelmRelease' ? at(spec, helmActionOf(status), 'timeout') : undefined;
  return duration(ofAction ?? spec.timeout ?? annotations[`${OPERATOR_GROUP}/reconcileTimeout`]) ?? 5 * MINUTE;
}

export function readFluxObject(object: KubeObject, target: Target): FluxObject {
  const spec = fields(object.spec);
  const status = fields(object.status);
  const annotations = fields(object.metadata.annotations);
  const conditions = conditionsOf(object);
  const inputs = compact(inputsOf(target, spec));
  const interval = duration(spec.interval ?? annotations[`${OPERATOR_GROUP}/reconcileEvery`]) ?? 60 * MINUTE;
  const { group, kind, namespace, name, id } = target;
  return {
    group,
    kind,
    namespace,
    name,
    id,
    memo: newMemo(),
    object,
    spec,
    status,
    conditions,
    ready: conditionNamed(conditions, 'Ready'),
    generation: integer(object.metadata.generation) ?? 1,
    observedGeneration: integer(status.observedGeneration),
    created: time(object.metadata.creationTimestamp),
    suspended: spec.suspend === true || annotations[`${group}/reconcile`] === 'disabled',
    deleting: !!object.metadata.deletionTimestamp,
    dependencies: compact(dependenciesOf(target, spec)),
    sources: compact(sourcesOf(target, spec)),
    inputs,
    kubeConfig: inputs.find((input) => input.use === 'kubeConfig')?.target,
    inventory: inventoryOf(object)?.slice(),
    healthChecks: compact(healthChecksOf(spec)),
    waits: waitsForHealth(kind, spec, status),
    artifact: status.artifact ? text(at(status.artifact, 'revision')) : undefined,
    interval,
    retryInterval: duration(spec.retryInterval) ?? interval,
    timeout: timeoutOf(kind, spec, status, annotations, interval),
  };
}
