import type { KubeObject } from '@/lib/kube/object';
import { condition, digestOf, fluxMetadataOf, minutesBefore, ownedBy, revisionOf } from './parts';
import { BROKEN_SOURCE, CHART_HUBS, GIT_HUBS, type Name } from './plan';

const ROOT: Name = { namespace: 'flux-system', name: 'flux-system' };

function fetched(path: string, revision: string, now: number) {
  const at = minutesBefore(now, 14);
  const message = `stored artifact for revision '${revision}'`;
  const url = `http://source-controller.flux-system.svc.cluster.local./${path}`;
  return {
    observedGeneration: 1,
    artifact: { path, url, revision, digest: digestOf(path), size: 48_211, lastUpdateTime: at },
    conditions: ['Ready', 'ArtifactInStorage'].map((type) => condition(type, 'True', 'Succeeded', message, at)),
  };
}

function source(
  kind: string,
  name: string,
  spec: object,
  status: object,
  now: number,
  labels = ownedBy('kustomize', ROOT),
) {
  const metadata = fluxMetadataOf({ namespace: 'flux-system', name }, labels, now);
  return { apiVersion: 'source.toolkit.fluxcd.io/v1', kind, metadata, spec: { interval: '6h', ...spec }, status };
}

function gitRepository(name: string, now: number): KubeObject {
  const url = `https://git.example.com/platform/${name}`;
  const message = `failed to checkout and determine revision: unable to clone '${url}': authentication required`;
  const at = minutesBefore(now, 9);
  const failing = {
    observedGeneration: -1,
    conditions: [
      condition('Ready', 'False', 'GitOperationFailed', message, at),
      condition('FetchFailed', 'True', 'GitOperationFailed', message, at),
    ],
  };
  const status = name === BROKEN_SOURCE ? failing : fetched(`gitrepository/${name}.tar.gz`, revisionOf(name), now);
  return source('GitRepository', name, { url, ref: { branch: 'main' } }, status, now);
}

function helmRepository(name: string, now: number): KubeObject {
  const status = fetched(`helmrepository/${name}/index.yaml`, digestOf(name), now);
  return source('HelmRepository', name, { url: `https://charts.example.com/${name}` }, status, now);
}

export const hubSources = (now: number): KubeObject[] => [
  ...[...GIT_HUBS, BROKEN_SOURCE].map((name) => gitRepository(name, now)),
  ...CHART_HUBS.map((name) => helmRepository(name, now)),
];

export function helmChart(release: Name, hub: string, now: number): KubeObject {
  const name = `${release.namespace}-${release.name}`;
  const spec = { chart: release.name, version: '1.x', sourceRef: { kind: 'HelmRepository', name: hub } };
  const status = fetched(`helmchart/flux-system/${name}/${release.name}-1.4.2.tgz`, '1.4.2', now);
  return source('HelmChart', name, spec, status, now, ownedBy('helm', release));
}
