import { fields } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { condition, digestOf, fluxMetadataOf, keyOf, minutesBefore, ownedBy, revisionOf } from './parts';
import { BROKEN_SOURCE, type Name, type Unit } from './plan';
import { hasSickWorkload } from './workload';

function conditionsOf(unit: Unit, heldBy: Name | undefined, now: number) {
  const { incident, form, target, name } = unit;
  const revision = revisionOf(unit.source);
  const at = minutesBefore(now, heldBy || incident ? 6 : 13);
  const notReady = (reason: string, message: string) => [condition('Ready', 'False', reason, message, at)];
  if (incident === 'no-source') return notReady('ArtifactFailed', 'Source artifact not found, retrying in 30s');
  if (incident === 'suspended') return notReady('BuildFailed', 'kustomize build failed: accumulating resources');
  if (heldBy) return notReady('DependencyNotReady', `dependency '${keyOf(heldBy)}' is not ready`);
  if (incident === 'slow-rollout') {
    const message = `Running health checks for revision ${revision} with a timeout of 5h0m0s`;
    return [
      condition('Reconciling', 'True', 'Progressing', message, at),
      condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress', at),
      condition('Healthy', 'Unknown', 'Progressing', message, at),
    ];
  }
  if (hasSickWorkload(unit)) {
    const waited = `timeout waiting for: [${form === 'release' ? 'HelmRelease' : 'Deployment'}/${target}/${name} status: 'InProgress']`;
    return notReady('HealthCheckFailed', `health check failed after 5m0.1s: ${waited}`);
  }
  return [
    condition('Ready', 'True', 'ReconciliationSucceeded', `Applied revision: ${revision}`, at),
    ...(form === 'parent' ? [] : [condition('Healthy', 'True', 'Succeeded', 'Health check passed in 1.2s', at)]),
  ];
}

/** `heldBy` is the first of its dependencies that is not ready. */
export function kustomizationOf(unit: Unit, entries: object[], heldBy: Name | undefined, now: number): KubeObject {
  const { name, target, incident, dependsOn } = unit;
  const isReady = !heldBy && !incident;
  const applied = revisionOf(isReady ? unit.source : `${unit.source} before`);
  const at = minutesBefore(now, isReady ? 13 : 600);
  return {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: fluxMetadataOf(unit, { ...ownedBy('kustomize', unit.parent ?? unit), team: target }, now),
    spec: {
      // Long, so that nothing falls overdue while a benchmark runs with no controllers.
      interval: '6h',
      timeout: incident === 'slow-rollout' ? '5h' : '5m',
      path: `./${target}/${name}`,
      prune: true,
      wait: unit.form !== 'parent',
      sourceRef: {
        kind: 'GitRepository',
        name: incident === 'no-source' ? BROKEN_SOURCE : unit.source,
        namespace: 'flux-system',
      },
      ...(dependsOn.length > 0 && { dependsOn: dependsOn.map(({ namespace, name }) => ({ namespace, name })) }),
      ...(incident === 'suspended' && { suspend: true }),
    },
    status: {
      observedGeneration: 1,
      lastAppliedRevision: applied,
      lastAttemptedRevision: heldBy ? applied : revisionOf(unit.source),
      conditions: conditionsOf(unit, heldBy, now),
      inventory: { entries },
      history: [
        {
          digest: digestOf(keyOf(unit)),
          firstReconciled: at,
          lastReconciled: at,
          lastReconciledDuration: '1.8s',
          lastReconciledStatus: 'ReconciliationSucceeded',
          metadata: { revision: applied },
          totalReconciliations: 1,
        },
      ],
    },
  };
}

/** A ready Kustomization after a run that failed to apply. */
export function failing(kustomization: KubeObject, now: number): KubeObject {
  const message = 'ConfigMap/settings dry-run failed (Invalid): data: Too long: may not be more than 1048576 bytes';
  const conditions = [condition('Ready', 'False', 'ReconciliationFailed', message, minutesBefore(now, 0))];
  return { ...kustomization, status: { ...fields(kustomization.status), conditions } };
}

/** A ready Kustomization in the middle of a routine run, which is most of what a cluster writes. */
export function rerunning(kustomization: KubeObject, now: number): KubeObject {
  const status = fields(kustomization.status);
  const at = minutesBefore(now, 0);
  const message = `Detecting drift for revision ${status.lastAppliedRevision} with a timeout of 5m0s`;
  const conditions = [
    condition('Reconciling', 'True', 'Progressing', message, at),
    condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress', at),
    condition('Healthy', 'True', 'Succeeded', 'Health check passed in 1.2s', minutesBefore(now, 13)),
  ];
  return { ...kustomization, status: { ...status, conditions } };
}
