// The mistakes that are easily made about Flux's gates, one test each.
import { describe, expect, it } from 'vitest';
import { parseInventoryId } from '@/lib/flux/inventory';
import { FLUX_CONTROLLERS } from '@/test/support/controllers';
import {
  applied,
  BROKEN,
  checks,
  condition,
  DEPLOYMENT,
  deployment,
  git,
  HR,
  hr,
  inventory,
  KS,
  ks,
  live,
  NEXT_REVISION,
  notReady,
  object,
  on,
  pod,
  READY,
  resourceSet,
  running,
  source,
  STALLED,
  unhealthy,
  waitingFor,
  waitingIn,
  withArtifact,
} from '@/test/support/objects';

const newRevision = git('repo', {}, withArtifact(READY, NEXT_REVISION));
const timedOut =
  "Helm install failed for release ns/db with chart db@1: timeout waiting for: [Deployment/ns/db status: 'InProgress']";

describe('Holdup does not', () => {
  it('1. show only the dependency that the message names', () => {
    const { node } = live([ks('a', {}, BROKEN), ks('b', {}, BROKEN), ks('app', on('a', 'b'), waitingFor('ns/a'))]);
    expect(node(KS('app')).blockedBy).toEqual([KS('a'), KS('b')]);
  });

  it('2. link dependsOn across Kustomizations and releases', () => {
    const { node } = live([
      ks('db'),
      hr('app', on('db'), notReady('DependencyNotReady', "unable to get 'ns/db' dependency: not found")),
    ]);
    expect(node(HR('app')).blockedBy).toEqual([HR('db')]);
    expect(node(HR('db')).state).toBe('missing');
  });

  it('3. stop at whichever of source and dependency the controller checks first', () => {
    const failing = notReady('GitOperationFailed', 'no');
    const { node } = live([
      git('repo', {}, failing),
      source('OCIRepository', 'chart', {}, failing),
      ks('a', {}, BROKEN),
      ks('app', on('a'), notReady('ArtifactFailed', 'Source artifact not found, retrying in 30s')),
      hr('a', {}, notReady('InstallFailed', 'no')),
      hr('app', on('a'), waitingFor('ns/a')),
    ]);
    expect(node(KS('app')).blockedBy).toEqual(['GitRepository/ns/repo', KS('a')]);
    expect(node(HR('app')).blockedBy).toEqual([HR('a'), 'OCIRepository/ns/chart']);
  });

  it('4. pass a Ready dependency of an older generation or revision', () => {
    const app = ks('app', on('a'), waitingFor('ns/a'));
    expect(live([ks('a', {}, applied(), { generation: 2 }), app]).causes).toEqual([`${KS('a')} self-heals`]);
    expect(live([newRevision, ks('a'), app]).edge(KS('app'), KS('a'))).toMatchObject({
      blocking: true,
      checksRevision: true,
      reason: 'it has not applied revision main@bbbbbbb',
    });
    const elsewhere = ks('a', { sourceRef: { kind: 'GitRepository', name: 'other' } });
    expect(live([newRevision, git('other'), elsewhere, app]).causes).toEqual([]);
  });

  it('5. apply those checks despite a readyExpr', () => {
    const app = ks(
      'app',
      { dependsOn: [{ name: 'a', readyExpr: "dep.metadata.name == 'a'" }] },
      waitingFor('ns/a', 'is not ready according to readyExpr eval'),
    );
    expect(live([newRevision, ks('a', {}, BROKEN), app]).node(KS('app')).state).toBe('progressing');
  });

  it('6. take a suspended dependency for always blocking, or always harmless', () => {
    const app = ks('app', on('a'), waitingFor('ns/a'));
    expect(live([ks('a', { suspend: true }), app]).causes).toEqual([]);
    expect(live([newRevision, ks('a', { suspend: true }), app]).causes).toEqual([`${KS('a')} needs-action`]);
    expect(live([ks('a', { suspend: true }, BROKEN), app]).cause.fix).toContain('flux resume ks a -n ns');
  });

  it('7. read the old observedGeneration of a failing Kustomization as "not seen yet"', () => {
    expect(live([ks('a', {}, BROKEN)]).node(KS('a')).state).toBe('failed');
    expect(live([ks('a', {}, BROKEN, { generation: 2 })]).node(KS('a'))).toMatchObject({
      state: 'progressing',
      message: expect.stringContaining('Changed, and not yet'),
    });
  });

  it('8. override a Ready node because its dependency is unready now', () => {
    expect(live([ks('a', {}, BROKEN), ks('app', on('a'))]).node(KS('app'))).toMatchObject({
      state: 'ready',
      atRisk: [KS('a')],
      blockedBy: [],
    });
  });

  it('9. call a wait that is just over, or a routine re-run, stuck', () => {
    const app = ks('app', on('a'), waitingFor('ns/a'));
    expect(live([ks('a'), app]).node(KS('app'))).toMatchObject({ state: 'progressing', activity: 'awaiting-retry' });
    const rerun = ks('a', {}, applied({ conditions: running('Detecting drift').conditions }));
    expect(live([rerun]).node(KS('a'))).toEqual(live([ks('a')]).node(KS('a')));
    expect(live([rerun, app]).causes).toEqual([`${KS('a')} self-heals`]);
  });

  it('10. expect Flux to report a cycle', () => {
    expect(live([ks('a', on('a'), waitingFor('ns/a'))]).causes).toEqual([`${KS('a')} deadlock`]);
    const child = ks('child', on('parent'), waitingFor('ns/parent'));
    expect(live([child, ks('parent', { wait: true }, { ...running(), ...inventory(child) })]).causes).toEqual([
      `${KS('child')}+${KS('parent')} deadlock`,
    ]);
  });

  it('11. blame a failing source that still has an artifact', () => {
    const failing = git('repo', {}, withArtifact(notReady('GitOperationFailed', 'no')));
    expect(
      live([failing, ks('a', {}, BROKEN), ks('app', on('a'), waitingFor('ns/a'))]).node(KS('app')).rootCauses,
    ).toEqual([KS('a')]);
  });

  it('12. show an OCI HelmRepository as pending', () => {
    const chart = source(
      'HelmChart',
      'c',
      { sourceRef: { kind: 'HelmRepository', name: 'oci' } },
      notReady('ChartPullError', 'not found'),
    );
    const { node, causes } = live([source('HelmRepository', 'oci', { type: 'oci' }, {}), chart]);
    expect(node('HelmRepository/ns/oci').state).toBe('ready');
    expect(causes).toEqual(['HelmChart/ns/c needs-action']);
  });

  it("13. skip the HelmChart, or seek it in the release's namespace", () => {
    const release = hr(
      'team/app',
      { chart: { spec: { sourceRef: { kind: 'HelmRepository', name: 'charts', namespace: 'ns' } } } },
      notReady('SourceNotReady', "HelmChart 'ns/team-app' is not ready"),
    );
    const chart = source(
      'HelmChart',
      'team-app',
      { sourceRef: { kind: 'HelmRepository', name: 'charts' } },
      notReady('NoSourceArtifact', 'no artifact available'),
    );
    const { node } = live([release, chart, source('HelmRepository', 'charts', {}, notReady('Failed', 'no index'))]);
    expect(node('HelmRelease/team/app')).toMatchObject({
      blockedBy: ['HelmChart/ns/team-app'],
      rootCauses: ['HelmRepository/ns/charts'],
    });
  });

  it("14. default the namespace in healthChecks or in a ResourceSet's dependsOn", () => {
    const bare = ks(
      'a',
      { targetNamespace: 'ns', healthChecks: [{ kind: 'Deployment', name: 'db' }] },
      notReady('HealthCheckFailed', 'health check failed: Deployment/db is namespace scoped, but namespace is not set'),
    );
    expect(live([bare, deployment('db')]).cause).toMatchObject({
      nodes: [KS('a')],
      summary: expect.stringContaining('without a namespace'),
    });
    const set = resourceSet(
      'set',
      { dependsOn: [{ apiVersion: 'apps/v1', kind: 'Deployment', name: 'db' }] },
      notReady('DependencyNotReady', 'Retrying dependency check: dependency apps/v1/Deployment/db not found: no'),
    );
    expect(live([set, deployment('db')]).cause).toMatchObject({
      nodes: ['Deployment.apps/db'],
      summary: expect.stringContaining('ns/db'),
    });
  });

  it('15. use healthChecks under wait, or take expressions for targets', () => {
    const db = deployment('db', false);
    expect(live([db, ks('a', { wait: true, ...checks(db) }, running())]).causes).toEqual([]);
    const onlyExpressions = { healthCheckExprs: [{ apiVersion: 'apps/v1', kind: 'Deployment', current: 'false' }] };
    expect(live([db, ks('a', onlyExpressions, { ...running(), ...inventory(db) })]).causes).toEqual([]);
  });

  it('16. think that a resource without conditions blocks, or that Ready=False is Failed', () => {
    const waitFor = (status) => {
      const thing = object('example.io/v1', 'Thing', 't', {}, status);
      return live([thing, ks('a', checks(thing), running())]).causes;
    };
    expect(waitFor({ phase: 'Pending' })).toEqual([]);
    expect(waitFor({ conditions: [condition('Ready', 'False', 'Pending')] })).toEqual([
      'Thing.example.io/ns/t self-heals',
    ]);
    expect(waitFor({ conditions: [condition('Stalled', 'True', 'No')] })).toEqual([
      'Thing.example.io/ns/t needs-action',
    ]);
  });

  it('17. equate Ready with healthy workloads, or RollbackSucceeded with success', () => {
    const db = deployment('db', false);
    const broken = live([db, pod('db', waitingIn('CrashLoopBackOff')), hr('db', {}, { ...READY, ...inventory(db) })]);
    expect(broken.node(HR('db'))).toMatchObject({ state: 'ready', atRisk: [DEPLOYMENT('db')] });
    expect(broken.causes).toEqual([]);
    const rolledBack = notReady(
      'RollbackSucceeded',
      'Helm rollback to previous release succeeded',
      condition('Released', 'False', 'UpgradeFailed', timedOut),
      condition('Remediated', 'True', 'RollbackSucceeded'),
    );
    const { cause } = live([db, hr('db', {}, { ...rolledBack, ...inventory(db) })]);
    expect(cause).toMatchObject({ nodes: [HR('db')], outlook: 'needs-action' });
    expect(cause.summary).toMatch(
      /was rolled back because it failed to upgrade: it timed out waiting for Deployment ns\/db/,
    );
  });

  it('18. expect a stalled release to heal by itself', () => {
    const db = deployment('db');
    const status = { ...notReady('InstallFailed', timedOut, STALLED), ...inventory(db) };
    expect(live([db, hr('db', {}, status)]).cause).toMatchObject({
      outlook: 'needs-action',
      fix: expect.stringContaining('flux reconcile hr db -n ns --reset'),
    });
    const retrying = hr(
      'db',
      { install: { strategy: { name: 'RetryOnFailure' } } },
      { ...notReady('InstallFailed', timedOut), installFailures: 3, ...inventory(db) },
    );
    expect(live([db, retrying]).node(HR('db')).state).toBe('progressing');
  });

  it('19. look up remote or unreadable targets here, and call them missing', () => {
    const failed = { ...unhealthy("Deployment/ns/db status: 'InProgress'"), ...inventory(deployment('db')) };
    const remote = live([
      deployment('db'),
      ks('a', { wait: true, kubeConfig: { secretRef: { name: 'edge' } } }, failed),
    ]);
    expect(remote.node(DEPLOYMENT('db')).state).toBe('unknown');
    expect(remote.wants.kinds).toEqual([FLUX_CONTROLLERS]);
    const forbidden = live([ks('a', { wait: true }, failed)], {
      kinds: { 'Deployment.apps': { status: 'forbidden' } },
    });
    expect(forbidden.node(DEPLOYMENT('db'))).toMatchObject({
      state: 'unknown',
      rbacRule: '- apiGroups: ["apps"]\n  resources: [deployments]\n  verbs: [get, list, watch]',
    });
  });

  it('20. split inventory ids on every underscore, or assume that a release has an inventory', () => {
    expect(parseInventoryId('_system__auth_x_rbac.authorization.k8s.io_ClusterRole').id).toBe(
      'ClusterRole.rbac.authorization.k8s.io/system:auth_x',
    );
    expect(parseInventoryId('_apps__Namespace').id).toBe('Namespace/apps');
    const db = deployment('db', false, {
      labels: { 'helm.toolkit.fluxcd.io/name': 'db', 'helm.toolkit.fluxcd.io/namespace': 'ns' },
    });
    expect(
      live([db, hr('db', {}, notReady('InstallFailed', 'Helm install failed: context deadline exceeded', STALLED))])
        .causes,
    ).toEqual([`${DEPLOYMENT('db')} needs-action`]);
  });
});
