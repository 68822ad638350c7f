import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readability } from '@/lib/kube/coverage';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { coverageOf, idsOf, NO_WANTS, readCluster } from '@/test/support/cluster-input';
import { auditOf } from '@/test/support/kube/audit';
import { looseCrd } from '@/test/support/kube/crds';
import { mayRead, READ_FLUX } from '@/test/support/kube/rbac';
import { until } from '@/test/support/until';

const kind = (group, name, ...namespaces) => ({ group, kind: name, namespaces });
const DEPLOYMENTS = kind('apps', 'Deployment', 'certs', 'shop');
const RELEASE = { group: 'helm.toolkit.fluxcd.io', kind: 'HelmRelease', namespace: 'certs', name: 'cert-manager' };
const EVIDENCE = { pods: [{ namespace: 'certs', selector: 'app=cert-manager' }], events: [RELEASE] };

describe.skipIf(!hasApiServer())('reading a real API server', () => {
  const audit = auditOf('holdup');
  let api, recorded;
  let requestsBefore = 0;

  beforeAll(async () => {
    // `holdup` may do anything, so that only Holdup itself keeps it from writing.
    api = await startApiServer({ users: { holdup: ['system:masters'], tenant: ['team'] }, flags: audit.flags });
    recorded = await api.loadCase('deep-chain');
  });
  afterEach(() => void (requestsBefore = audit.requests().length));
  afterAll(async () => {
    await api?.stop();
    audit.remove();
  });

  const requestsFor = (resource, verb) =>
    audit
      .requests()
      .slice(requestsBefore)
      .filter((request) => request.objectRef?.resource === resource && (!verb || request.verb === verb));
  const read = (options = {}) => readCluster({ kubeconfig: api.kubeconfigFor('holdup'), ...options });
  const readAsTenant = (options = {}) => read({ kubeconfig: api.kubeconfigFor('tenant'), ...options });
  const grant = async (rules, namespace?) => onTestFinished(await api.grant({ user: 'tenant', namespace, rules }));
  const ofKind = (input, name) => input.observe().objects.filter((object) => object.kind === name);
  async function want(input, wants) {
    input.want({ ...NO_WANTS, ...wants });
    await input.settled();
  }
  async function loadForTest(objects) {
    await api.load(objects);
    onTestFinished(() => api.remove(objects));
  }

  test('unasked, it reads the Flux kinds and nothing else, trimmed', async () => {
    const input = await read();
    expect(idsOf(input)).toEqual([
      'GitRepository/flux-system/flux-system',
      'HelmChart/flux-system/certs-cert-manager',
      'HelmRelease/certs/cert-manager',
      ...['apps', 'configs', 'controllers', 'flux-system'].map((name) => `Kustomization/flux-system/${name}`),
    ]);
    expect(JSON.stringify(ofKind(input, 'HelmRelease')[0].spec)).not.toContain('1.19-typo');
    expect(coverageOf(input, 'Bucket')).toEqual({ status: 'read', resource: 'buckets', namespaced: true });
    expect(coverageOf(input, 'Terraform')).toEqual({ status: 'not-served' });
    expect(['deployments', 'pods', 'events'].flatMap((resource) => requestsFor(resource))).toEqual([]);
  });

  test('a one-shot read lists in pages and watches nothing', async () => {
    const many = Array.from({ length: 1050 }, (_, index) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { namespace: 'paged', name: `map-${index}`, uid: `map-${index}` },
    }));
    await loadForTest(many);
    const input = await read({ watch: false, namespaces: ['certs', 'paged'] });
    await want(input, { kinds: [kind('', 'ConfigMap', 'paged')] });
    expect(ofKind(input, 'ConfigMap')).toHaveLength(1050);
    expect(requestsFor('configmaps').map(({ verb }) => verb)).toEqual(['list', 'list', 'list']);
  });

  test('a change replaces its object, and the others keep their identity', async () => {
    const input = await read();
    const before = input.observe().objects;
    const apps = recorded.find(({ metadata }) => metadata.name === 'apps');
    await api.writeStatus({ ...apps, status: { ...apps.status, lastAttemptedRevision: 'next' } });
    onTestFinished(() => api.writeStatus(apps));
    const changed = await until('the change arrives', () => input.observe().objects.find((o) => !before.includes(o)));
    expect(changed.status.lastAttemptedRevision).toBe('next');
    expect(input.observe().objects.filter((object) => before.includes(object))).toHaveLength(before.length - 1);
  });

  test('a wanted kind is pending, then listed once for all namespaces, and let go some time after', async () => {
    const input = await read();
    input.want({ ...NO_WANTS, kinds: [DEPLOYMENTS] });
    expect(coverageOf(input, 'Deployment.apps').status).toBe('pending');
    await input.settled();
    expect(idsOf(input)).toContain('Deployment.apps/certs/cert-manager');

    input.want(NO_WANTS);
    expect(ofKind(input, 'Deployment')).toEqual([]);
    input.want({ ...NO_WANTS, kinds: [kind('apps', 'Deployment', 'certs', 'shop', 'more')] });
    expect(coverageOf(input, 'Deployment.apps').status).toBe('read');
    expect(requestsFor('deployments', 'list')).toHaveLength(1);

    input.want(NO_WANTS);
    const renewals = requestsFor('kustomizations', 'watch').length;
    await until('the linger is over', () => requestsFor('kustomizations', 'watch').length > renewals + 2);
    input.want({ ...NO_WANTS, kinds: [DEPLOYMENTS] });
    expect(coverageOf(input, 'Deployment.apps').status).toBe('pending');
  });

  test('ConfigMaps come as metadata and CRDs without their schemas', async () => {
    const input = await read();
    await want(input, { kinds: [kind('', 'ConfigMap'), kind('apiextensions.k8s.io', 'CustomResourceDefinition')] });
    const metadata = { namespace: 'certs', name: 'settings' };
    await loadForTest([{ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { key: 'marker' } }]);
    await until('it arrives', () => idsOf(input).includes('ConfigMap/certs/settings'));
    expect(JSON.stringify(input.observe().objects)).not.toMatch(/marker|openAPIV3Schema|PartialObjectMetadata/);
    const crd = ofKind(input, 'CustomResourceDefinition').find(({ spec }) => spec.names.kind === 'HelmRelease');
    expect(crd.status.conditions).toContainEqual(expect.objectContaining({ type: 'Established', status: 'True' }));
  });

  test('Pods and Events are read only for what is named, and never count as all there are', async () => {
    const input = await read();
    await want(input, { ...EVIDENCE, pods: [...EVIDENCE.pods, { namespace: 'certs', selector: 'app' }] });
    expect(ofKind(input, 'Pod')).toHaveLength(1);
    expect(new Set(ofKind(input, 'Event').map((event) => event.involvedObject.kind))).toEqual(new Set(['HelmRelease']));
    for (const { requestURI } of [...requestsFor('pods'), ...requestsFor('events')]) {
      expect(requestURI).toMatch(/^\/api\/v1\/namespaces\/certs\/.*Selector=/);
    }
    expect(readability(input.observe().coverage, { group: '', kind: 'Pod', namespace: 'certs' })).toBe('unread');
  });

  test('many wants in one namespace share a watch, and nothing blinks as it takes over', async () => {
    const input = await read();
    await want(input, EVIDENCE);
    const before = ofKind(input, 'Event').length;
    const others = Array.from({ length: 40 }, (_, index) => ({ ...RELEASE, name: `other-${index}` }));
    input.want({ ...NO_WANTS, events: [RELEASE, ...others] });
    expect(ofKind(input, 'Event')).toHaveLength(before);
    await input.settled();
    expect(ofKind(input, 'Event').length).toBeGreaterThan(before);
    expect(requestsFor('events', 'list')).toHaveLength(2);
  });

  test('names and selectors that no cluster could hold harm nothing', async () => {
    const input = await read();
    await want(input, {
      kinds: [kind('../../api', 'Secret'), kind('', 'Pod', '..', 'a/b', '${NS}'), kind('', 'constructor')],
      pods: [{ namespace: 'certs', selector: '(((' }],
      events: [{ ...RELEASE, name: 'a,b=c' }],
    });
    expect(input.connection().state).toBe('live');
    expect(coverageOf(input, 'Secret.../../api').status).toBe('not-served');
    expect(idsOf(input)).toHaveLength(7);
  });

  test('each kind is read in the newest version that serves it', async () => {
    const group = 'fluxcd.controlplane.io';
    const crds = [
      looseCrd(group, 'v1', 'FluxInstance', 'fluxinstances'),
      looseCrd(group, 'v1beta2', 'ResourceSet', 'resourcesets'),
    ];
    const [old] = crds[1].spec.versions;
    crds[1].spec.versions = [{ ...old, name: 'v1beta1', storage: false }, old];
    await loadForTest(crds);
    await api.request('POST', `/apis/${group}/v1beta1/namespaces/certs/resourcesets`, {
      apiVersion: `${group}/v1beta1`,
      kind: 'ResourceSet',
      metadata: { name: 'old' },
    });
    const input = await read();
    const set = await until('it is discovered', () => ofKind(input, 'ResourceSet')[0]);
    expect(set.apiVersion).toBe(`${group}/v1beta2`);
  });

  test('a wanted kind that the API server cannot list is unread, and the cluster stays live', async () => {
    const crd = looseCrd('broken.example.io', 'v1', 'Widget', 'widgets');
    await loadForTest([crd]);
    await api.etcd.put('/registry/broken.example.io/widgets/certs/corrupt', ['not an object']);
    onTestFinished(() => api.etcd.remove('/registry/broken.example.io/widgets/certs/corrupt'));
    const input = await read();
    await want(input, { kinds: [kind('broken.example.io', 'Widget')] });
    await until('it is given up', () => coverageOf(input, 'Widget.broken.example.io').status === 'unread');
    expect(input.connection().state).toBe('live');
  });

  describe('with limited rights', () => {
    test('none at all says what to do', async () => {
      const { state, problem } = (await readAsTenant()).connection();
      expect([state, problem.message]).toEqual([
        'failed',
        'This account is not allowed to list any Flux kind across the cluster.',
      ]);
      expect(problem.hint).toContain('-n');
      expect(problem.hint).not.toMatch(/secret/i);
    });

    test('-n reads the namespaces that it names, and tells forbidden from unread', async () => {
      await grant([READ_FLUX, mayRead(['apps'])], 'certs');
      const input = await readAsTenant({ namespaces: ['certs', 'flux-system'] });
      await want(input, { kinds: [DEPLOYMENTS, kind('', 'Namespace')], ...EVIDENCE });
      expect(idsOf(input)).toEqual(['Deployment.apps/certs/cert-manager', 'HelmRelease/certs/cert-manager']);
      expect(input.observe().coverage.kinds).toMatchObject({
        HelmRelease: { status: 'unread', namespaces: { certs: 'read', 'flux-system': 'forbidden' } },
        Namespace: { status: 'forbidden', namespaced: false },
        Pod: { namespaces: { certs: 'forbidden' } },
        Terraform: { status: 'not-served' },
      });
      expect(coverageOf(input, 'Deployment.apps').namespaces).toEqual({ certs: 'read' });
    });

    test("without -n it falls back on the context's namespace, and says that the rest is forbidden", async () => {
      await grant([READ_FLUX], 'certs');
      const kubeconfig = api.writeKubeconfig({
        user: { token: api.tokenOf('tenant') },
        context: { namespace: 'certs' },
      });
      const input = await read({ kubeconfig });
      expect(idsOf(input)).toEqual(['HelmRelease/certs/cert-manager']);
      expect(coverageOf(input, 'HelmRelease')).toMatchObject({ status: 'forbidden', namespaces: { certs: 'read' } });
    });

    test('a wanted kind falls back on the namespaces that matter', async () => {
      await grant([READ_FLUX]);
      await grant([mayRead(['apps'])], 'certs');
      const input = await readAsTenant();
      await want(input, { kinds: [DEPLOYMENTS] });
      expect(idsOf(input)).toContain('Deployment.apps/certs/cert-manager');
      const inNamespace = (namespace) => readability(input.observe().coverage, { ...DEPLOYMENTS, namespace });
      expect(['certs', 'shop'].map(inNamespace)).toEqual(['read', 'forbidden']);
    });

    test('a kind that may be listed but not watched is polled', async () => {
      await grant([{ ...READ_FLUX, verbs: ['list'] }]);
      const input = await readAsTenant();
      const apps = recorded.find(({ metadata }) => metadata.name === 'apps');
      await loadForTest([{ ...apps, metadata: { namespace: 'flux-system', name: 'late' } }]);
      await until('it arrives', () => idsOf(input).includes('Kustomization/flux-system/late'));
      expect(input.connection().state).toBe('live');
    });
  });

  test('an access review asks RBAC, and rejects when it may not', async () => {
    onTestFinished(await api.grant({ group: 'team', namespace: 'certs' }));
    const action = { verb: 'list', group: RELEASE.group, resource: 'helmreleases', namespace: 'certs' };
    const member = { user: 'someone', groups: ['team'] };
    const { reviewAccess } = await read();
    expect(await reviewAccess(member, action)).toBe(true);
    expect(await reviewAccess(member, { ...action, namespace: '' })).toBe(false);
    expect(await reviewAccess({ ...member, groups: [] }, action)).toBe(false);
    await expect((await readAsTenant()).reviewAccess(member, action)).rejects.toThrow(/not allowed to ask/);
  });

  test('no request of this file was a write or for Secrets, even when they are wanted', async () => {
    const input = await read();
    await want(input, { kinds: [kind('', 'Secret', 'certs'), DEPLOYMENTS], ...EVIDENCE });
    await until('it watches', () => requestsFor('deployments', 'watch').length);
    expect(coverageOf(input, 'Secret')).toBeUndefined();
    const requests = audit.requests().filter(({ objectRef }) => objectRef?.resource !== 'subjectaccessreviews');
    expect(new Set(requests.map(({ verb }) => verb))).toEqual(new Set(['get', 'list', 'watch']));
    expect(requests.filter(({ requestURI }) => /secrets/i.test(requestURI))).toEqual([]);
  });
});
