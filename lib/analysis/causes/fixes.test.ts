import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import {
  ago,
  checks,
  condition,
  hr,
  HR,
  inventory,
  ks,
  live,
  notReady,
  object,
  pod,
  READY,
  running,
  source,
  terraform,
  unhealthy,
} from '@/test/support/objects';
import { reconcileCommand } from '../../flux/commands';
import { dependsOnYaml } from '../../flux/snippets';
import { createCommand, kubectl } from '../../kube/kubectl';

const failing = (message, spec = {}) => ks('a', spec, notReady('ReconciliationFailed', message));

describe('a printed command', () => {
  it('names the group of a Flux kind', () => {
    const chart = { group: 'source.toolkit.fluxcd.io', kind: 'HelmChart', namespace: 'ns', name: 'web' };
    expect(kubectl('get', chart)).toBe('kubectl get helmchart.source.toolkit.fluxcd.io/web -n ns');
  });

  it('keeps a name that starts with a dash from being a flag', () => {
    const ref = { group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization', namespace: '-n', name: '--all' };
    expect(reconcileCommand(ref, '--with-source')).toBe('flux reconcile ks --namespace=-n --with-source -- --all');
    expect(createCommand({ group: '', kind: 'Secret', namespace: 'ns', name: '-h' })).toBe(
      'kubectl create secret generic -n ns -- -h',
    );
  });

  it('has no --with-source for an ExternalArtifact', () => {
    const onArtifact = failing('no', { sourceRef: { kind: 'ExternalArtifact', name: 'made' } });
    expect(live([onArtifact, source('ExternalArtifact', 'made')]).cause.fix).toMatch(/flux reconcile ks a -n ns$/);
    expect(live([failing('no')]).cause.fix).toMatch(/--with-source$/);
  });

  it("deletes a Kustomization's failed Job and has it applied again", () => {
    const job = object(
      'batch/v1',
      'Job',
      'seed',
      {},
      { conditions: [condition('Failed', 'True', 'BackoffLimitExceeded')] },
    );
    const { cause } = live([
      job,
      ks('a', { wait: true }, { ...unhealthy("Job/ns/seed status: 'Failed'"), ...inventory(job) }),
    ]);
    expect(cause.parts.fix.slice(1).map(({ command }) => command)).toEqual([
      'kubectl delete job.batch/seed -n ns',
      'flux reconcile ks a -n ns --with-source',
    ]);
  });
});

it("a ResourceSet's dependsOn is typed, and waits for readiness", () => {
  const set = { group: 'fluxcd.controlplane.io', kind: 'ResourceSet', namespace: 'ns', name: 'a' };
  expect(load(dependsOnYaml(set, { ...set, name: 'b' }, 'fluxcd.controlplane.io/v1')).spec.dependsOn).toEqual([
    { apiVersion: 'fluxcd.controlplane.io/v1', kind: 'ResourceSet', name: 'b', namespace: 'ns', ready: true },
  ]);
});

describe('a refusal by RBAC', () => {
  const refused = (namespace) =>
    live([
      failing(
        `configmaps "x" is forbidden: User "system:serviceaccount:ns:deployer" cannot patch resource "configmaps" in API group "" in the namespace "${namespace}"`,
      ),
    ]).cause.fix;

  it('is mended for every verb at once', () =>
    expect(refused('ns')).toContain(
      'kubectl create rolebinding deployer-reconciler -n ns --clusterrole=cluster-admin --serviceaccount=ns:deployer',
    ));

  it("offers no grant in another team's namespace", () => expect(refused('other')).not.toContain('kubectl'));
});

describe('a summary', () => {
  it('names an immutable field, and warns of what a deletion costs', () => {
    const { cause } = live([
      failing(
        `PersistentVolumeClaim "data" is invalid: spec: Forbidden: spec is immutable after creation ${'core.Spec{}, '.repeat(90)}`,
      ),
    ]);
    expect(cause.summary).toBe(
      'Kustomization ns/a changes part of the spec of PersistentVolumeClaim data, but that field is immutable.',
    );
    expect(cause.fix).toContain('loses the data');
  });

  it('tells refused credentials from silence', () => {
    const remote = (error) =>
      live([failing(`Get "https://edge:6443/api": ${error}`, { kubeConfig: { secretRef: { name: 'edge' } } })]).cause
        .summary;
    expect(remote('Unauthorized')).toContain('refuses the credentials');
    expect(remote('connection refused')).toContain('does not answer');
  });

  it('keeps the end of a long error, and the evidence the rest', () => {
    const { cause } = live([failing(`${'an outer step: '.repeat(20)}the reason`)]);
    expect(cause.summary).toMatch(/^.{0,200}the reason\.$/);
    expect(cause.evidence[0].length).toBeGreaterThan(300);
  });
});

describe('a readyExpr on a trimmed field', () => {
  const db = hr('db', { values: { a: 1 } }, { ...READY, history: [{ version: 3, configDigest: 'x' }] }, { uid: 'u' });
  const result = (readyExpr) =>
    live([db, hr('app', { dependsOn: [{ name: 'db', readyExpr }] })]).detail(HR('app')).expressions[0].result;

  it.each([
    ['dep.status.history[0].version == 3', true],
    ['has(dep.status.absent)', false],
    ["dep.status.history[0].configDigest == 'x'", undefined],
    ["dep.status.history.exists(h, h.configDigest == 'x')", undefined],
    ["dep.metadata.uid == 'u'", undefined],
    ['dep.spec.values.a == 1', undefined],
  ])('%s gives %s', (expression, expected) => expect(result(expression)).toBe(expected));
});

describe('Pods that admission refuses', () => {
  const daemonSet = object(
    'apps/v1',
    'DaemonSet',
    'agent',
    { selector: { matchLabels: { app: 'agent' } } },
    { observedGeneration: 1, desiredNumberScheduled: 1 },
  );
  const outlook = (message, ...more) =>
    live([
      ks('a', checks(daemonSet), running()),
      daemonSet,
      {
        ...object('v1', 'Event', 'e', undefined, undefined),
        involvedObject: { apiVersion: 'apps/v1', kind: 'DaemonSet', namespace: 'ns', name: 'agent' },
        type: 'Warning',
        reason: 'FailedCreate',
        message,
        lastTimestamp: ago(10),
      },
      ...more,
    ]).cause.outlook;
  const DENIED = 'admission webhook "policy" denied the request: no';

  it('need a person at once', () => expect(outlook(DENIED)).toBe('needs-action'));
  it('may only lack a ServiceAccount that is on its way', () =>
    expect(outlook('serviceaccount "x" not found')).toBe('self-heals'));
  it('are history once a Pod has been made', () =>
    expect(outlook(DENIED, pod('agent', undefined, { creationTimestamp: ago(2) }))).toBe('self-heals'));
});

describe('an object that is stuck in deletion', () => {
  const fixFor = (...finalizers) => {
    const metadata = { deletionTimestamp: ago(600), finalizers };
    const claim = object('v1', 'PersistentVolumeClaim', 'data', {}, { phase: 'Bound' }, metadata);
    return live([claim, ks('a', checks(claim), running())]).cause.fix;
  };

  it("may have a third party's finalizer removed", () =>
    expect(fixFor('backup.example.io/hold')).toContain('kubectl patch'));

  it('keeps the finalizer with which Kubernetes protects a volume in use', () => {
    expect(fixFor('kubernetes.io/pvc-protection')).toContain('Retain');
    expect(fixFor('kubernetes.io/pvc-protection', 'backup.example.io/hold')).not.toContain('kubectl patch');
  });
});

describe('advice', () => {
  it.each([
    ['Job.batch "seed"', 'force: enabled'],
    ['CustomResourceDefinition.apiextensions.k8s.io "a.example.io"', 'deletes every object of its kind'],
    ['Cluster.postgresql.cnpg.io "db"', 'what is deleted with it'],
  ])('on an immutable field of %s says what a deletion costs', (name, words) => {
    const { fix } = live([failing(`${name} is invalid: spec.x: Invalid value: field is immutable`)]).cause;
    expect(fix).toContain(words);
    expect(fix.includes('force')).toBe(name.startsWith('Job'));
  });

  it("does not delete an object that is in a release's way", () => {
    const message = 'Namespace "shop" exists and cannot be imported: invalid ownership metadata';
    const { fix } = live([hr('a', {}, notReady('InstallFailed', message))]).cause;
    expect(fix).toContain('adopts');
    expect(fix).not.toMatch(/delete/i);
  });

  it('grants no role in this cluster for a refusal in a remote one', () => {
    const message =
      'configmaps "x" is forbidden: User "system:serviceaccount:ns:deployer" cannot patch resource "configmaps" in the namespace "ns"';
    expect(live([failing(message, { kubeConfig: { secretRef: { name: 'edge' } } })]).cause.fix).toContain(
      'kubectl --context=CONTEXT create rolebinding',
    );
  });

  it('approves one plan, and never all that follow', () => {
    const planned = { conditions: [condition('Ready', 'Unknown', 'TerraformPlannedWithChanges', 'Plan generated')] };
    const plan = terraform('db', {}, planned);
    expect(live([plan, ks('a', checks(plan), running())]).cause.fix).toContain('approvePlan: PLAN-ID');
  });

  it('does not hide a missing Secret by making it optional', () => {
    const spec = { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars' }] } };
    const { fix } = live([failing('secrets "vars" not found', spec)]).cause;
    expect(fix).toContain('kubectl create secret');
    expect(fix).not.toContain('optional');
  });

  it('resumes a rollout only on a Deployment', () => {
    const paused = object('example.io/v1', 'Database', 'db', { paused: true }, notReady('Creating', 'not yet'));
    const { fix } = live([paused, ks('a', checks(paused), running())]).cause;
    expect(fix).toContain('spec.paused');
    expect(fix).not.toContain('rollout');
  });

  it('tells a feature gate from a reference across namespaces', () => {
    const denied = (why) => live([ks('a', {}, notReady('AccessDenied', `can't access 'x', ${why}`))]).cause.fix;
    expect(denied('ExternalArtifact feature gate is disabled')).toContain('--feature-gates on kustomize-controller');
    expect(denied('cross-namespace references have been blocked')).toContain('its own namespace');
  });

  it('tells a changed host key from refused credentials', () => {
    const status = notReady('GitOperationFailed', 'unable to clone: ssh: handshake failed: knownhosts: key mismatch');
    expect(live([source('GitRepository', 'repo', {}, status)]).cause.fix).toContain('known_hosts');
  });
});
