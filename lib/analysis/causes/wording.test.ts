import { expect, it } from 'vitest';
import { caseReport } from '@/test/support/cases';
import {
  ago,
  checks,
  deployment,
  hr,
  inventory,
  KS,
  ks,
  live,
  notReady,
  object,
  on,
  pod,
  resourceSet,
  running,
  source,
  STALLED,
  unhealthy,
  UNTOUCHED,
  waitingFor,
  waitingIn,
  BROKEN,
} from '@/test/support/objects';

const applying = (message) => ks('a', {}, notReady('ReconciliationFailed', message));
const installing = (message, spec) =>
  hr('a', spec, notReady('InstallFailed', `Helm install failed for release ns/a with chart a@1: ${message}`, STALLED));
const pulling = (reason, message) => source('OCIRepository', 'a', {}, notReady(reason, message));
const noKind = (kind, apiVersion) => `no matches for kind "${kind}" in version "${apiVersion}"`;

it.each([
  [
    'which has no namespace',
    'spec.targetNamespace',
    applying('Service/web namespace not specified: the server could not find the requested resource'),
  ],
  [
    'the cluster does not serve',
    'an apiVersion that this Kubernetes serves',
    applying(`Ingress/ns/web dry-run failed: ${noKind('Ingress', 'extensions/v1beta1')}`),
  ],
  [
    'the cluster does not serve',
    'from another HelmRelease',
    installing(noKind('ServiceMonitor', 'monitoring.coreos.com/v1')),
  ],
  [
    'failed to install',
    'this release adopts it',
    installing('Service "a" exists and cannot be imported into the current release: invalid ownership metadata'),
  ],
  [
    'Namespace shop does not exist',
    'createNamespace: true',
    installing('create: failed to create: namespaces "shop" not found', { targetNamespace: 'shop' }),
  ],
  [
    'from source-controller: connection refused',
    'network policy',
    ks(
      'a',
      {},
      notReady(
        'ArtifactFailed',
        'failed to download archive: GET http://source-controller.flux-system.svc/a.tar.gz giving up after 10 attempt(s): dial tcp: connection refused',
      ),
    ),
  ],
  [
    'cannot verify the signature',
    'spec.verify',
    pulling('VerificationError', "failed to verify the signature using provider 'cosign': no matching signatures"),
  ],
  [
    'a version that the remote does not have: MANIFEST_UNKNOWN',
    'spec.ref',
    pulling(
      'OCIArtifactPullFailed',
      'failed to determine artifact digest: GET https://ghcr.io/v2/a/manifests/9: MANIFEST_UNKNOWN: manifest unknown',
    ),
  ],
])('says "%s", and advises on %s', (fault, advice, failing) => {
  expect(live([failing]).cause).toMatchObject({
    summary: expect.stringContaining(fault),
    fix: expect.stringContaining(advice),
  });
});

it('a built-in kind that is gone is not said to lack a CRD', () => {
  const [finding] = live([applying(noKind('PodSecurityPolicy', 'policy/v1beta1'))]).report.findings;
  expect(finding.message).toContain('which this version of Kubernetes does not serve');
});

it.each([
  'Deployment/certs/webhook dry-run failed: Get "https://edge.example:6443/api": dial tcp: connection refused',
  'failed to get server groups: Get "https://edge.example:6443/api?timeout=32s": context deadline exceeded',
])('knows a dead remote cluster by %s', (message) => {
  const remote = ks('a', { kubeConfig: { secretRef: { name: 'edge' } } }, notReady('ReconciliationFailed', message));
  expect(live([remote]).cause.summary).toContain('The remote cluster at edge.example:6443');
});

it('a run that has errored has failed, also where no expression says so', () => {
  const workspace = object('app.terraform.io/v1alpha1', 'Workspace', 'w', {}, { runStatus: 'errored' });
  const healthCheckExprs = [
    { apiVersion: workspace.apiVersion, kind: 'Workspace', current: "status.runStatus == 'applied'" },
  ];
  expect(live([workspace, ks('a', { ...checks(workspace), healthCheckExprs }, running())]).cause).toMatchObject({
    outlook: 'needs-action',
    summary: 'Workspace ns/w has failed: status.runStatus is "errored".',
  });
});

it('a Pod that lacks something comes with its fix before the time is up', () => {
  const db = deployment('db', false);
  const stuck = pod('db', waitingIn('CreateContainerConfigError', 'secret "key" not found'));
  expect(live([db, stuck, ks('a', checks(db), running())]).cause).toMatchObject({
    outlook: 'self-heals',
    fix: expect.stringContaining('kubectl create secret generic key'),
  });
});

it('a missing dependency names the Kustomizations that have yet to apply anything, but not those that it holds up', () => {
  const { report } = live([ks('a', on('gone'), waitingFor('ns/gone', 'not found')), ks('other', {}, BROKEN)]);
  expect(report.causes[0].fix).toMatch(/^First check whether it belongs to a Kustomization/);
  expect(report.causes[0].evidence).toContain('It may come with the first apply of Kustomization ns/other');
});

it('an object that nobody has picked up yet tells its shard', () => {
  const sharded = ks('b', {}, UNTOUCHED, { creationTimestamp: ago(10), labels: { 'sharding.fluxcd.io/key': 'two' } });
  expect(live([sharded, ks('a', on('b'), waitingFor('ns/b'))]).cause.evidence[0]).toContain('shard two');
});

it('a release that is stuck in deletion tells why', () => {
  const release = hr('db', {}, notReady('UninstallFailed', 'failed to uninstall: hook timed out'), {
    deletionTimestamp: ago(600),
  });
  const waiter = ks(
    'a',
    { wait: true },
    { ...unhealthy("HelmRelease/ns/db status: 'Terminating'"), ...inventory(release) },
  );
  expect(live([release, waiter]).cause.evidence).toContain('UninstallFailed: failed to uninstall: hook timed out');
});

it('a readyExpr that cannot but fail holds, also behind the entry that Flux names', () => {
  const dependsOn = [{ name: 'b' }, { name: 'c', readyExpr: "dep.metadata.labels.version == '2'" }];
  const { node } = live([ks('a', { dependsOn }, waitingFor('ns/b')), ks('b', {}, BROKEN), ks('c')]);
  expect(node(KS('a')).rootCauses).toEqual([KS('b'), KS('c')]);
});

it('each value that a readyExpr read is quoted from the object that holds it', () => {
  const quotes = caseReport('ready-expr').causes[0].parts.summary.filter((part) => part.quote);
  expect(quotes.map(({ id, text }) => [id.split('/').at(-1), text.split('.')[0]])).toEqual([
    ['backend', 'dep'],
    ['frontend', 'self'],
  ]);
});

it('a release that hides its error shares the dead cluster of its kubeConfig', () => {
  const spec = { kubeConfig: { secretRef: { name: 'edge' } } };
  const { causes, cause } = live([
    hr('old', spec, notReady('GetLastReleaseFailed', 'failed to get last release revision')),
    ks('a', spec, notReady('ReconciliationFailed', 'Get "https://edge.example/api": connection refused')),
  ]);
  expect(causes).toEqual(['Secret/ns/edge needs-action']);
  expect(cause.summary).toContain('does not answer: connection refused');
});

it("a chart's missing repository is to be corrected in its release", () => {
  const spec = { chart: 'db', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const chart = source('HelmChart', 'ns-db', spec, notReady('SourceUnavailable', 'failed to get source'));
  expect(live([chart, hr('db', { chart: { spec } }, UNTOUCHED)]).cause.fix).toBe(
    'Create HelmRepository ns/charts, or correct the reference in HelmRelease ns/db.',
  );
});

it('a health check on a kind that does not exist says so', () => {
  const thing = object('example.io/v1', 'Thing', 't');
  const waiter = ks(
    'a',
    checks(thing),
    unhealthy(`Thing/ns/t status: 'Unknown': no matches for kind "Thing" in group "example.io"`),
  );
  expect(live([waiter]).cause.fix).toContain('The cluster has no such kind');
});

it("a ResourceSet's dependency without a namespace says so", () => {
  const dependsOn = [{ apiVersion: 'helm.toolkit.fluxcd.io/v2', kind: 'HelmRelease', name: 'db' }];
  const waiter = resourceSet('set', { dependsOn }, notReady('DependencyNotReady', 'not found'));
  expect(live([hr('db'), waiter]).cause.summary).toContain('the entry has no namespace');
});

it('a release that names a Kustomization is told to wait through one of its own', () => {
  const { cause } = live([ks('infra'), hr('db', on('infra'), waitingFor('ns/infra', 'not found'))]);
  expect(cause.fix).toMatch(/apply HelmRelease ns\/db from a Kustomization of its own.*name: infra/s);
});

it("an unhealthy target in another cluster is told as Flux's word", () => {
  const spec = { kubeConfig: { secretRef: { name: 'edge' } }, ...checks(deployment('db')) };
  expect(live([ks('a', spec, unhealthy("Deployment/ns/db status: 'InProgress'"))]).cause.summary).toMatch(
    /^Flux reports Deployment ns\/db as not healthy, and it is in the remote cluster of kubeConfig Secret ns\/edge/,
  );
});

it('a node of a checkout says why it could not be read, or not wholly', () => {
  const repository = {
    applies: { [KS('part')]: [] },
    unresolved: { [KS('part')]: 'a base is remote', [KS('none')]: 'its source is elsewhere' },
    locations: {},
  };
  const { node } = live([ks('part'), ks('none')], { coverage: { origin: 'repository', kinds: {} }, repository });
  expect(node(KS('part'))).toMatchObject({ state: 'declared', message: 'Not fully read: a base is remote' });
  expect(node(KS('none'))).toMatchObject({ state: 'unknown', message: 'Not read: its source is elsewhere' });
});
