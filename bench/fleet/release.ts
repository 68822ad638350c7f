import type { KubeObject } from '@/lib/kube/object';
import { condition, digestOf, entry, fluxMetadataOf, keyOf, minutesBefore, ownedBy } from './parts';
import { CHART_HUBS, type Unit } from './plan';
import { helmChart } from './sources';
import { hasSickWorkload, imageOf, workloadOf } from './workload';

function conditionsOf(unit: Unit, release: string, now: number) {
  if (unit.incident === 'slow-rollout') {
    const message = "Running 'upgrade' action with timeout of 5h0m0s";
    const at = minutesBefore(now, 12);
    return [
      condition('Reconciling', 'True', 'Progressing', message, at),
      condition('Ready', 'Unknown', 'Progressing', message, at),
    ];
  }
  const chart = `with chart ${unit.name}@1.4.2`;
  if (!hasSickWorkload(unit)) {
    const message = `Helm upgrade succeeded for release ${release}.v2 ${chart}`;
    return ['Ready', 'Released'].map((type) =>
      condition(type, 'True', 'UpgradeSucceeded', message, minutesBefore(now, 600)),
    );
  }
  const at = minutesBefore(now, 7);
  const message = `Helm upgrade failed for release ${release} ${chart}: timeout waiting for: [Deployment/${release} status: 'InProgress']`;
  return [
    condition('Stalled', 'True', 'RetriesExceeded', 'Failed to upgrade after 1 attempt(s)', at),
    ...['Ready', 'Released'].map((type) => condition(type, 'False', 'UpgradeFailed', message, at)),
  ];
}

/** A HelmRelease with its chart and its workload. */
export function releaseOf(unit: Unit, now: number): KubeObject[] {
  const { name, target: namespace, incident } = unit;
  const self = { namespace, name };
  const hub = CHART_HUBS[unit.namespace === 'flux-system' ? 0 : 1] ?? '';
  const snapshot = (version: number, status: string) => ({
    ...self,
    version,
    status,
    chartName: name,
    chartVersion: '1.4.2',
    digest: digestOf(`${keyOf(self)} ${version}`),
    configDigest: digestOf(keyOf(self)),
    firstDeployed: minutesBefore(now, 9000),
    lastDeployed: minutesBefore(now, hasSickWorkload(unit) ? 12 : 600),
  });
  const release = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: fluxMetadataOf(self, ownedBy('kustomize', unit), now),
    spec: {
      interval: '6h',
      timeout: incident === 'slow-rollout' ? '5h' : '5m',
      chart: {
        spec: {
          chart: name,
          version: '1.x',
          sourceRef: { kind: 'HelmRepository', name: hub, namespace: 'flux-system' },
        },
      },
      values: { image: imageOf(unit), replicaCount: 1, resources: { requests: { cpu: '100m', memory: '256Mi' } } },
    },
    status: {
      observedGeneration: 1,
      helmChart: `flux-system/${namespace}-${name}`,
      storageNamespace: namespace,
      lastAttemptedGeneration: 1,
      lastAttemptedReleaseAction: 'upgrade',
      lastAttemptedRevision: '1.4.2',
      conditions: conditionsOf(unit, keyOf(self), now),
      history: [snapshot(2, hasSickWorkload(unit) ? 'failed' : 'deployed'), snapshot(1, 'superseded')],
      inventory: { entries: [entry(namespace, name, 'apps', 'Deployment')] },
    },
  };
  return [release, helmChart(self, hub, now), ...workloadOf(unit, ownedBy('helm', self), now)];
}
