// YAML for a person to paste. Every value that came from a cluster goes through `scalar`.
import type { Coverage } from '../kube/coverage';
import type { GroupKind } from '../kube/group-kind';
import type { Ref } from '../kube/ref';
import { hasTypedDependencies } from './references';
import { resourceName } from './resource-name';

export const scalar = (value: string): string =>
  /^[a-zA-Z][\w./-]*$/.test(value) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(value)
    ? value
    : JSON.stringify(value);

/** A typed entry, as a ResourceSet has them, waits for readiness only with `ready: true`. */
export function dependsOnYaml(owner: Ref, target: Ref, apiVersion: string): string {
  if (hasTypedDependencies(owner))
    return ['spec:', '  dependsOn:', ...healthCheckLines(apiVersion, target).slice(1), '      ready: true'].join('\n');
  const namespace = target.namespace === owner.namespace ? [] : [`      namespace: ${scalar(target.namespace)}`];
  return ['spec:', '  dependsOn:', `    - name: ${scalar(target.name)}`, ...namespace].join('\n');
}

export const healthCheckLines = (apiVersion: string, target: Ref): string[] => [
  '  healthChecks:',
  `    - apiVersion: ${scalar(apiVersion)}`,
  `      kind: ${scalar(target.kind)}`,
  `      name: ${scalar(target.name)}`,
  ...(target.namespace ? [`      namespace: ${scalar(target.namespace)}`] : []),
];

export const WAIT_YAML = 'spec:\n  wait: true';

export function rbacRule(kind: GroupKind, coverage: Coverage): string {
  return [
    `- apiGroups: [${JSON.stringify(kind.group)}]`,
    `  resources: [${scalar(resourceName(kind, coverage))}]`,
    '  verbs: [get, list, watch]',
  ].join('\n');
}
