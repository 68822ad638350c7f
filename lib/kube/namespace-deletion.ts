import { conditionsOf, trueCondition } from './conditions';
import type { GroupKind } from './group-kind';
import type { KubeObject } from './object';

export const API_SERVICE: GroupKind = { group: 'apiregistration.k8s.io', kind: 'APIService' };

/** What the namespace controller says is in the way of a deletion. */
export interface Remains {
  /** `routes.mesh.example.io`, or `pods`. */
  readonly resources: readonly string[];
  readonly finalizers: readonly string[];
  /** The names of the APIServices that do not answer. */
  readonly apiServices: readonly string[];
}

export function remainsOf(namespace: KubeObject): Remains {
  const conditions = conditionsOf(namespace);
  const found = (type: string, pattern: RegExp) => [
    ...(trueCondition(conditions, type)?.message ?? '').matchAll(pattern),
  ];
  const groups = found('NamespaceDeletionDiscoveryFailure', /(?:APIs:|,) ([a-z\d][a-z\d.-]*)\/(v\d\w*): /g);
  return {
    resources: found('NamespaceContentRemaining', / ([a-z][a-z\d.-]*?)\.? has \d+ resource/g).map(
      ([, name = '']) => name,
    ),
    finalizers: found('NamespaceFinalizersRemaining', / (\S+) in \d+ resource/g).map(([, name = '']) => name),
    apiServices: [...new Set(groups.map(([, group, version]) => `${version}.${group}`))],
  };
}

const BUILT_IN_FINALIZERS = [
  'kubernetes.io/pvc-protection',
  'kubernetes.io/pv-protection',
  'customresourcecleanup.apiextensions.k8s.io',
  'batch.kubernetes.io/job-tracking',
  'foregroundDeletion',
  'orphan',
];

/** Kubernetes removes these itself once something else has gone, so they are never what to change. */
export const isBuiltInFinalizer = (finalizer: string): boolean => BUILT_IN_FINALIZERS.includes(finalizer);
