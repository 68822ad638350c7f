import { KUSTOMIZE_GROUP } from '@/lib/flux/groups';
import { fields } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { failing, kustomizationOf } from './kustomization';
import { condition, entry, minutesBefore, ownedBy } from './parts';
import type { Unit } from './plan';
import { hubSources } from './sources';
import { workloadOf } from './workload';

const NOW = Date.parse('2026-01-01T12:00:00Z');
const NAMESPACE = 'apps';

const unitOf = (name: string, more?: Partial<Unit>): Unit => ({
  namespace: NAMESPACE,
  name,
  form: 'workload',
  target: NAMESPACE,
  source: 'flux-system',
  dependsOn: [],
  ...more,
});

const PARENT = unitOf('all-apps');
const appName = (index: number) => `app-${String(index).padStart(5, '0')}`;

function surroundings(now: number): KubeObject[] {
  const namespaces = ['flux-system', NAMESPACE].map((name) => ({
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name },
  }));
  return [...namespaces, ...hubSources(now).filter(({ metadata }) => metadata.name === PARENT.source)];
}

/** An app of the outage as it is once it has recovered. */
export const recoveredApp = (index: number, now = NOW): KubeObject =>
  kustomizationOf(unitOf(appName(index), { parent: PARENT }), [], undefined, now);

function crashingApp(index: number, pods: number, now: number): KubeObject[] {
  const unit = unitOf(appName(index), { parent: PARENT, incident: 'crash-loop' });
  const [deployment, pod] = workloadOf(unit, ownedBy('kustomize', unit), now) as [KubeObject, KubeObject];
  const replicas = Array.from({ length: pods }, (_, replica) => ({
    ...pod,
    metadata: { ...pod.metadata, name: `${pod.metadata.name}${replica}` },
  }));
  return [
    kustomizationOf(unit, [entry(NAMESPACE, unit.name, 'apps', 'Deployment')], undefined, now),
    deployment,
    ...replicas,
  ];
}

/**
 * `apps` failing apps under one parent with `wait: true`, on which a quarter as many depend. Each app is a cause: those of
 * even number fail to apply, and the others have a Pod that crashes.
 */
export function generateOutage({ apps, now = NOW }: { apps: number; now?: number }): KubeObject[] {
  const indexes = Array.from({ length: apps }, (_, index) => index);
  const inventory = indexes.map((index) => entry(NAMESPACE, appName(index), KUSTOMIZE_GROUP, 'Kustomization'));
  const parent = kustomizationOf(PARENT, inventory, undefined, now);
  const message = `health check failed after 5m0.1s: timeout waiting for: [Kustomization/${NAMESPACE}/${appName(1)} status: 'InProgress']`;
  const conditions = [condition('Ready', 'False', 'HealthCheckFailed', message, minutesBefore(now, 5))];
  return [
    ...surroundings(now),
    { ...parent, status: { ...fields(parent.status), conditions } },
    ...indexes.flatMap((index) => (index % 2 ? crashingApp(index, 1, now) : failing(recoveredApp(index, now), now))),
    ...indexes
      .slice(0, apps / 4)
      .map((index) => kustomizationOf(unitOf(`dependent-${index}`, { dependsOn: [PARENT] }), [], PARENT, now)),
  ];
}

/** Failing Deployments of ten Pods each, all in one namespace. */
export const generateCrowdedNamespace = (deployments: number): KubeObject[] => [
  ...surroundings(NOW),
  ...Array.from({ length: deployments }, (_, index) => crashingApp(index, 10, NOW)).flat(),
];
