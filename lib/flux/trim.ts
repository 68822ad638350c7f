import { isSecretField, maskCredentials } from '../kube/credentials';
import { at, fields, type Fields, isFields, records, text } from '../kube/fields';
import { groupOf, isBuiltIn, isSecret } from '../kube/group-kind';
import { NOT_KEPT } from '../kube/not-kept';
import type { KubeObject } from '../kube/object';
import { STORAGE_ANNOTATIONS } from '../kube/storage';
import { thirdPartyKindOf } from '../kube/third-party/kinds';
import { trimSpec } from '../kube/third-party/trim-spec';
import { BUILT_IN_SHAPES, pick } from '../kube/trim-shapes';
import { controllerNameOf, keptFlags } from './controller';
import { isFluxKind } from './kinds';
import { HOOK_ANNOTATION } from './kinds/helm-release';
import { RECONCILE_ANNOTATION, SSA_ANNOTATION } from './kinds/kustomization';
import { withoutHelmLog } from './messages/tidy';

const LONGEST_VALUE = 1024;
const LONGEST_MESSAGE = 16_384;
const LONGEST_LIST = 200;
const DEEPEST = 8;

/** Fields that hold users' values or whole manifests, in Flux's kinds and in others'. */
const PAYLOADS = new Set([
  ...['values', 'valuesObject', 'valuesContent', 'defaultValues', 'exportedInputs', 'inputs', 'outputs'],
  ...['vars', 'variables', 'terraformVariables', 'environmentVariables', 'env', 'backendConfig', 'runnerPodTemplate'],
  ...['patches', 'patchesStrategicMerge', 'patchesJson6902', 'postRenderers', 'kustomize'],
  ...['resources', 'resourcesTemplate', 'steps', 'template', 'data', 'stringData', 'encryptedData'],
]);

const IDENTITY = ['name', 'namespace', 'generation', 'resourceVersion', 'creationTimestamp', 'deletionTimestamp'];
const HISTORY = [
  'digest',
  'firstReconciled',
  'lastReconciled',
  'lastReconciledStatus',
  'metadata',
  'status',
  'action',
  'chartName',
  'chartVersion',
  'appVersion',
  'lastDeployed',
  'version',
];

function lighten(value: unknown, key: string, depth: number): unknown {
  if (typeof value === 'string') {
    if (key === 'message') return maskCredentials(withoutHelmLog(value.slice(0, LONGEST_MESSAGE)));
    return value.length > LONGEST_VALUE || isSecretField(key) ? NOT_KEPT : maskCredentials(value);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (depth > DEEPEST) return NOT_KEPT;
  if (Array.isArray(value))
    return value.length > LONGEST_LIST ? NOT_KEPT : value.map((item) => lighten(item, key, depth + 1));
  const kept: Record<string, unknown> = {};
  for (const name in value) {
    if (name !== '__proto__') kept[name] = lightenField(name, (value as Fields)[name], depth + 1);
  }
  return kept;
}

function lightenField(name: string, value: unknown, depth: number): unknown {
  if (PAYLOADS.has(name)) return NOT_KEPT;
  // The names tell whether a parent defines a variable; the values may be secret.
  if (name === 'substitute') return Object.fromEntries(Object.keys(fields(value)).map((key) => [key, NOT_KEPT]));
  return lighten(value, name, depth);
}

/** What the graph is made of is kept whole, however long. */
const WHOLE_IN_SPEC = ['dependsOn', 'healthChecks', 'healthCheckExprs', 'inputsFrom', 'sources', 'artifacts'];

function fluxSpec(spec: Fields): Fields {
  const kept = { ...fields(lighten(spec, 'spec', 0)) };
  for (const name of WHOLE_IN_SPEC) if (name in spec) kept[name] = spec[name];
  return kept;
}

function customSpec(object: KubeObject): unknown {
  const known = thirdPartyKindOf(object);
  return known
    ? trimSpec(object.spec, known, (reference) => lighten(reference, '', DEEPEST - 3))
    : lighten(object.spec, 'spec', DEEPEST - 3);
}

function fluxStatus({ inventory, history, artifact, ...rest }: Fields): Fields {
  const kept = lighten(rest, 'status', 0) as Record<string, unknown>;
  if (inventory !== undefined) kept.inventory = inventory;
  if (history !== undefined)
    kept.history = records(history)
      .slice(0, 2)
      .map((entry) => pick(entry, HISTORY));
  if (isFields(artifact))
    kept.artifact = lighten(pick(artifact, ['revision', 'digest', 'lastUpdateTime', 'metadata']), '', 0);
  return kept;
}

function suspenders(managedFields: unknown): Fields[] {
  return records(managedFields)
    .filter((entry) => at(entry, 'fieldsV1', 'f:spec', 'f:suspend') !== undefined)
    .map((entry) => ({ ...pick(entry, ['manager', 'time']), fieldsV1: { 'f:spec': { 'f:suspend': {} } } }));
}

/** Of a built-in object's annotations, these alone change what Flux, Helm or a claim waits for. */
const isWaitAnnotation = (name: string) =>
  [HOOK_ANNOTATION, SSA_ANNOTATION, RECONCILE_ANNOTATION].includes(name) || STORAGE_ANNOTATIONS.includes(name);

const isNoCopy = (name: string) => !name.endsWith('last-applied-configuration');

function trimMetadata(metadata: Fields, keepsAnnotation: (name: string) => boolean): KubeObject['metadata'] {
  const kept = pick(metadata, [...IDENTITY, 'finalizers', 'labels']);
  if (isFields(metadata.annotations)) {
    const annotations = Object.entries(metadata.annotations)
      .filter(([name]) => keepsAnnotation(name))
      .map(([name, value]) => [name, lighten(text(value), name, 0)]);
    if (annotations.length) kept.annotations = Object.fromEntries(annotations);
  }
  const managers = suspenders(metadata.managedFields);
  if (managers.length) kept.managedFields = managers;
  return kept as KubeObject['metadata'];
}

/** Keeps what the analysis reads: no values, no credentials, no bulk. A Secret gives nothing. Trimming twice changes nothing. */
export function trim(object: KubeObject): KubeObject | undefined {
  const { apiVersion, kind, metadata, spec, status } = object;
  const group = groupOf(apiVersion);
  if (isSecret({ group, kind })) return undefined;
  if (isBuiltIn(group)) {
    const shape = Object.hasOwn(BUILT_IN_SHAPES, kind) ? BUILT_IN_SHAPES[kind] : undefined;
    const body = shape?.(object) ?? { ...(isFields(status) && { status }) };
    const kept = { apiVersion, kind, metadata: trimMetadata(metadata, isWaitAnnotation), ...lightenBuiltIn(body) };
    return controllerNameOf(object) ? withFlags(kept, object) : kept;
  }
  const flux = isFluxKind({ group, kind });
  return {
    apiVersion,
    kind,
    metadata: trimMetadata(metadata, isNoCopy),
    ...(isFields(spec) && { spec: flux ? fluxSpec(spec) : customSpec(object) }),
    ...(isFields(status) && { status: flux ? fluxStatus(status) : lighten(status, 'status', 0) }),
  };
}

// The shapes have chosen `spec` already, and its selectors and labels may use any name.
function lightenBuiltIn({ spec, ...rest }: Fields): Fields {
  return { ...(spec !== undefined && { spec }), ...fields(lighten(rest, '', 0)) };
}

function withFlags(trimmed: KubeObject, { spec }: KubeObject): KubeObject {
  const containers = records(at(spec, 'template', 'spec', 'containers')).map((container) => ({
    ...pick(container, ['name', 'image']),
    args: keptFlags(container),
  }));
  const template = fields(at(trimmed.spec, 'template'));
  return {
    ...trimmed,
    spec: { ...fields(trimmed.spec), template: { ...template, spec: { ...fields(template.spec), containers } } },
  };
}
