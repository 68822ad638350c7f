// Small clusters for tests of the analysis. Every object is healthy unless it is told otherwise.
import { FLUX_KINDS } from '@/lib/flux/kinds';
import { kindKey } from '@/lib/kube/group-kind';
import { analyseObjects } from './cases';

export const NOW = Date.parse('2026-01-01T12:00:00Z');
export const REVISION = `main@sha1:${'a'.repeat(40)}`;
export const NEXT_REVISION = `main@sha1:${'b'.repeat(40)}`;

export const ago = (seconds) => new Date(NOW - seconds * 1000).toISOString();

export const condition = (type, status, reason, message = '', more = {}) => ({
  type,
  status,
  reason,
  message,
  observedGeneration: 1,
  lastTransitionTime: ago(20),
  ...more,
});

export const READY = { observedGeneration: 1, conditions: [condition('Ready', 'True', 'Succeeded')] };
export const UNTOUCHED = { observedGeneration: -1 };
export const notReady = (reason, message, ...more) => ({
  observedGeneration: -1,
  conditions: [condition('Ready', 'False', reason, message), ...more],
});
export const waitingFor = (path, words = 'is not ready') =>
  notReady('DependencyNotReady', `dependency '${path}' ${words}`);
export const BROKEN = notReady('BuildFailed', 'post build failed: it is broken');
export const unhealthy = (...items) =>
  notReady('HealthCheckFailed', `health check failed after 30s: timeout waiting for: [${items.join(', ')}]`);
export const STALLED = condition('Stalled', 'True', 'RetriesExceeded', 'Failed to install after 1 attempt(s)');

export const running = (step = 'Running health checks', revision = REVISION, seconds = 20) => ({
  observedGeneration: -1,
  conditions: [
    condition('Reconciling', 'True', 'Progressing', `${step} for revision ${revision} with a timeout of 5m0s`, {
      lastTransitionTime: ago(seconds),
    }),
    condition('Ready', 'Unknown', 'Progressing', 'Reconciliation in progress', { lastTransitionTime: ago(seconds) }),
  ],
});

/** From objects, or from raw inventory ids. */
export const inventory = (...items) => ({
  inventory: {
    entries: items.map((item) => {
      if (typeof item === 'string') return { id: item, v: 'v1' };
      const [version, group = ''] = item.apiVersion.split('/').reverse();
      return { id: `${item.metadata.namespace ?? ''}_${item.metadata.name}_${group}_${item.kind}`, v: version };
    }),
  },
});

/** `path` is `namespace/name`, a name in `ns`, or `/name` when cluster-scoped. */
export function object(apiVersion, kind, path, spec, status, metadata = {}) {
  const [name, namespace = 'ns'] = path.split('/').reverse();
  return {
    apiVersion,
    kind,
    metadata: { name, ...(namespace && { namespace }), generation: 1, creationTimestamp: ago(60), ...metadata },
    spec,
    status,
  };
}

export const withArtifact = (status = READY, revision = REVISION) => ({
  ...status,
  artifact: { revision, lastUpdateTime: ago(30) },
});
export const applied = (more = {}) => ({
  ...READY,
  lastAppliedRevision: REVISION,
  lastAttemptedRevision: REVISION,
  ...more,
});
export const on = (...names) => ({ dependsOn: names.map((name) => ({ name })) });

export const source = (kind, path, spec = {}, status = withArtifact(), metadata = {}) =>
  object('source.toolkit.fluxcd.io/v1', kind, path, spec, status, metadata);
export const git = (path = 'repo', spec = {}, status = withArtifact()) => source('GitRepository', path, spec, status);

export const ks = (path, spec = {}, status = applied(), metadata = {}) =>
  object(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    path,
    { interval: '10m', timeout: '5m', sourceRef: { kind: 'GitRepository', name: 'repo', namespace: 'ns' }, ...spec },
    status,
    metadata,
  );

export const hr = (path, spec = {}, status = { ...READY, ...inventory() }, metadata = {}) =>
  object(
    'helm.toolkit.fluxcd.io/v2',
    'HelmRelease',
    path,
    {
      interval: '10m',
      ...(!spec.chart && { chartRef: { kind: 'OCIRepository', name: 'chart', namespace: 'ns' } }),
      ...spec,
    },
    status,
    metadata,
  );

export const resourceSet = (path, spec, status = { conditions: READY.conditions }, metadata = {}) =>
  object('fluxcd.controlplane.io/v1', 'ResourceSet', path, spec, status, metadata);
export const terraform = (path, spec, status = applied()) =>
  object(
    'infra.contrib.fluxcd.io/v1alpha2',
    'Terraform',
    path,
    { sourceRef: { kind: 'GitRepository', name: 'repo' }, ...spec },
    status,
  );

export function deployment(path, ready = true, metadata = {}, replicas = 1) {
  const labels = { app: path.split('/').at(-1) };
  const up = ready ? replicas : 0;
  const status = {
    observedGeneration: 1,
    replicas,
    updatedReplicas: replicas,
    readyReplicas: up,
    availableReplicas: up,
    conditions: [condition('Available', ready ? 'True' : 'False', '')],
  };
  return object(
    'apps/v1',
    'Deployment',
    path,
    { replicas, selector: { matchLabels: labels }, template: { metadata: { labels } } },
    status,
    metadata,
  );
}

export const pod = (app, container, metadata = {}, status = {}) =>
  object(
    'v1',
    'Pod',
    `${app}-1`,
    { containers: [{ name: 'main', image: 'example/app:1' }] },
    { phase: 'Pending', containerStatuses: container ? [{ name: 'main', ...container }] : [], ...status },
    { labels: { app }, ...metadata },
  );

export const waitingIn = (reason, message = '') => ({ state: { waiting: { reason, message } } });
export const checks = (...targets) => ({
  healthChecks: targets.map(({ apiVersion, kind, metadata }) => ({
    apiVersion,
    kind,
    name: metadata.name,
    namespace: metadata.namespace,
  })),
});

const READ = ['Deployment.apps', 'Job.batch', 'Namespace', 'ConfigMap', 'Service', ...FLUX_KINDS.map(kindKey)];

/** Analyses the objects as a live cluster with a GitRepository `ns/repo` and an OCIRepository `ns/chart`, unless they bring their own. */
export function live(objects, { kinds = {}, ...more } = {}) {
  const defaults = [git(), source('OCIRepository', 'chart')].filter(
    (each) => !objects.some((other) => other.kind === each.kind && other.metadata.name === each.metadata.name),
  );
  const coverage = {
    origin: 'cluster',
    kinds: { ...Object.fromEntries(READ.map((key) => [key, { status: 'read' }])), ...kinds },
  };
  const analysis = analyseObjects([...defaults, ...objects], { coverage, now: NOW, ...more });
  const { nodes, causes, findings, edges } = analysis.report;
  const node = (id) => nodes.find((each) => each.id === id);
  return {
    ...analysis,
    node,
    cause: causes[0],
    /** `id outlook`, in rank order. */
    causes: causes.map((cause) => `${cause.nodes.join('+')} ${cause.outlook}`),
    findings: findings.map((finding) => `${finding.severity} ${finding.code} ${finding.nodes[0]}`),
    edge: (from, to) => edges.find((edge) => edge.from === from && edge.to === to),
  };
}

export const KS = (name) => `Kustomization/ns/${name}`;
export const HR = (name) => `HelmRelease/ns/${name}`;
export const DEPLOYMENT = (name) => `Deployment.apps/ns/${name}`;
