import type { Files } from './story';

export const SOURCE = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

export const manifest = (apiVersion: string, kind: string, name: string, body: object = {}, metadata: object = {}) => ({
  apiVersion,
  kind,
  metadata: { name, namespace: 'shop', ...metadata },
  ...body,
});

export const clusterWide = (apiVersion: string, kind: string, name: string, body: object = {}) => ({
  apiVersion,
  kind,
  metadata: { name },
  ...body,
});

export const configMap = (name: string, data: object = {}) => manifest('v1', 'ConfigMap', name, { data });

export const podTemplate = (name: string, image: string, spec: object = {}) => ({
  metadata: { labels: { app: name } },
  spec: { containers: [{ name, image, readinessProbe: { httpGet: { path: '/ready', port: 8080 } } }], ...spec },
});

export const workload = (kind: string, name: string, image: string, pod?: object) =>
  manifest('apps/v1', kind, name, {
    spec: { replicas: 1, selector: { matchLabels: { app: name } }, template: podTemplate(name, image, pod) },
  });

export const deployment = (name: string, image: string, pod?: object) => workload('Deployment', name, image, pod);

export const jobSpec = (name: string, image: string, pod: object = {}) => ({
  backoffLimit: 0,
  template: { spec: { restartPolicy: 'Never', containers: [{ name, image }], ...pod } },
});

export const job = (name: string, image: string, metadata?: object) =>
  manifest('batch/v1', 'Job', name, { spec: jobSpec(name, image) }, metadata);

export const claim = (name: string, storageClassName: string) =>
  manifest('v1', 'PersistentVolumeClaim', name, {
    spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });

export const mounting = (claimName: string) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });

/** A StorageClass with one volume to give. */
export const storage = (name: string, volumeBindingMode: string) => [
  clusterWide('storage.k8s.io/v1', 'StorageClass', name, {
    provisioner: 'kubernetes.io/no-provisioner',
    volumeBindingMode,
  }),
  clusterWide('v1', 'PersistentVolume', `${name}-1`, {
    spec: {
      storageClassName: name,
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1Gi' },
      hostPath: { path: '/data' },
    },
  }),
];

export function kustomization(name: string, spec: object = {}) {
  const timing = { interval: '10m', retryInterval: '5s', timeout: '40s' };
  const body = { spec: { ...timing, path: `./${name}`, prune: true, wait: true, sourceRef: SOURCE, ...spec } };
  return manifest('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, body, { namespace: 'flux-system' });
}

/** Of the chart of the same name. */
export const release = (name: string, spec: object = {}) =>
  manifest('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, {
    spec: { interval: '10m', chart: { spec: { chart: `./charts/${name}`, sourceRef: SOURCE } }, ...spec },
  });

export const chart = (name: string, templates: readonly object[], version = '1.0.0'): Files => ({
  [`charts/${name}/Chart.yaml`]: [{ apiVersion: 'v2', name, version }],
  [`charts/${name}/templates/all.yaml`]: templates,
});

interface Platform {
  /** What the root Kustomization applies beside the two below. */
  readonly root?: readonly object[];
  readonly backend?: readonly object[];
  /** More fields for the Kustomization `backend`. */
  readonly backendSpec?: object;
}

/** The root applies the namespace `shop` and two Kustomizations: `backend`, and `frontend`, which depends on it. */
export const platform = ({ root = [], backend = [], backendSpec }: Platform = {}): Files => ({
  'cluster/all.yaml': [
    clusterWide('v1', 'Namespace', 'shop'),
    kustomization('backend', backendSpec),
    kustomization('frontend', { dependsOn: [{ name: 'backend' }] }),
    ...root,
  ],
  'backend/all.yaml': [configMap('backend'), ...backend],
  'frontend/all.yaml': [configMap('frontend')],
});

export const BACKEND = 'Kustomization/flux-system/backend';
export const FRONTEND = 'Kustomization/flux-system/frontend';
