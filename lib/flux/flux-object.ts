import { duration, MINUTE } from '../base/duration';
import { type Memoised, newMemo, tight } from '../base/memo';
import { type Condition, conditionNamed, conditionsOf } from '../kube/conditions';
import { at, fields, type Fields, integer, records, text, texts, time } from '../kube/fields';
import type { KubeObject } from '../kube/object';
import type { Target } from '../kube/ref';
import { OPERATOR_GROUP } from './groups';
import { inventoryOf } from './inventory';
import { artifactOrigin } from './kinds/defaults';
import type { FluxKind } from './kinds/flux-kind';
import { dependenciesOf, type Dependency, healthChecksOf, type InputRef, inputsOf, sourcesOf } from './references';

/** What the gates need of a Flux object, read once. */
export interface FluxObject extends Target, Memoised {
  readonly rules: FluxKind;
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

export const isApplier = ({ rules }: FluxObject): boolean => !!rules.applies;

/** False where existing is enough, as for an OCI HelmRepository. */
export const hasStatus = ({ rules, spec }: FluxObject): boolean => rules.progress.hasStatus(spec);

/** Who last set `spec.suspend`, and when. */
export function suspensionOf({ object }: FluxObject): { readonly by: string; readonly at: number | undefined } {
  const entry = records(object.metadata.managedFields).findLast((each) => at(each, 'fieldsV1', 'f:spec', 'f:suspend'));
  return { by: text(entry?.manager), at: time(entry?.time) };
}

export const shardOf = ({ object }: FluxObject): string => text(at(object.metadata.labels, 'sharding.fluxcd.io/key'));

export function readFluxObject(object: KubeObject, target: Target, rules: FluxKind): FluxObject {
  const spec = fields(object.spec);
  const status = fields(object.status);
  const annotations = fields(object.metadata.annotations);
  const conditions = conditionsOf(object);
  const inputs = inputsOf(target, spec);
  const interval = duration(spec.interval ?? annotations[`${OPERATOR_GROUP}/reconcileEvery`]) ?? 60 * MINUTE;
  const { group, kind, namespace, name, id } = target;
  return {
    group,
    kind,
    namespace,
    name,
    id,
    memo: newMemo(),
    rules,
    object,
    spec,
    status,
    conditions,
    ready: conditionNamed(conditions, 'Ready'),
    generation: integer(object.metadata.generation) ?? 1,
    observedGeneration: integer(status.observedGeneration),
    created: time(object.metadata.creationTimestamp),
    suspended: spec.suspend === true || annotations[rules.progress.suspendAnnotation ?? ''] === 'disabled',
    deleting: !!object.metadata.deletionTimestamp,
    dependencies: dependenciesOf(target, spec),
    sources: tight(sourcesOf(target, spec)),
    inputs,
    kubeConfig: inputs.find((input) => input.use === 'kubeConfig')?.target,
    inventory: inventoryOf(object),
    healthChecks: healthChecksOf(spec),
    waits: !!rules.applies?.waits(spec, status),
    artifact: status.artifact ? text(at(status.artifact, 'revision')) : undefined,
    interval,
    retryInterval: duration(spec.retryInterval) ?? interval,
    timeout: rules.progress.timeout(object, interval),
  };
}

/** What it last applied or, as a source, holds. */
export const revisionOf = (flux: FluxObject): string => flux.rules.progress.revision(flux);

/** It is being deleted, and its controller has yet to clean up after it. */
export const awaitsCleanUp = ({ deleting, object }: FluxObject): boolean =>
  deleting && texts(object.metadata.finalizers).some((name) => name.includes('fluxcd.'));

/** The Git repository that a source's commits are in: its own, or the one that its artifact was built from. */
export const gitUrlOf = ({ rules, spec, status }: FluxObject): string =>
  rules.references.gitUrl?.(spec) ?? artifactOrigin(status, 'source');
