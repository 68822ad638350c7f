import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { load, loadAll } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { accessSettings } from '@/lib/access/settings';
import { readSettings } from '@/lib/cli/settings';
import { sourceSettings } from '@/lib/inputs/source-settings';
import { hasApiServer, startApiServer } from '../support/api-server';
import { caseExpectation } from '../support/cases';
import { expectReport } from '../support/expectations';
import { ROOT, runHoldup, startHoldup } from '../support/holdup';
import { signedInAs } from '../support/links';
import { hasTools, toolPath } from '../support/tools';

const CHART = path.join(ROOT, 'deploy/helm/holdup');
const EXAMPLE = loadAll(readFileSync(path.join(ROOT, 'deploy/flux/holdup.yaml'), 'utf8'));
const PEERS = [{ namespaceSelector: { matchLabels: { role: 'edge' } } }];

const EVERYTHING = {
  replicas: 2,
  clusterName: 'prod',
  publicUrl: 'https://tools.example.com/holdup',
  auth: { mode: 'proxy', trustedProxies: ['127.0.0.1'] },
  store: { postgres: { secretName: 'database' } },
  rbac: { extraKinds: [{ apiGroups: ['app.terraform.io', 'external-secrets.io'], resources: ['*'] }] },
  ingress: { enabled: true, tlsSecretName: 'tls' },
  metrics: { enabled: true },
  networkPolicy: { enabled: true, dashboardFrom: PEERS, metricsFrom: PEERS, egress: [{ ports: [{ port: 443 }] }] },
  extraEnv: [{ name: 'HOLDUP_HISTORY_DAYS', value: '14' }],
};

function helm(args, values) {
  const { status, stdout, stderr } = spawnSync(toolPath('helm'), [...args, '--values', '-'], {
    input: JSON.stringify(values),
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr || stdout);
  return stdout + stderr;
}

const render = (values) => loadAll(helm(['template', 'holdup', CHART], values)).filter(Boolean);
const ofKind = (objects, kind) => objects.find((object) => object.kind === kind);
const containerOf = (deployment) => deployment.spec.template.spec.containers[0];

/** The Pod's own settings, but for what is this machine's: addresses, ports and the store. */
function environmentOf(deployment, kubeconfig) {
  const settings = Object.fromEntries(containerOf(deployment).env.map(({ name, value }) => [name, value]));
  const local = {
    HOLDUP_HOST: '127.0.0.1',
    HOLDUP_METRICS_HOST: '127.0.0.1',
    HOLDUP_PORT: '0',
    HOLDUP_METRICS_PORT: '0',
  };
  return { ...settings, ...local, HOLDUP_DATA_DIR: undefined, KUBECONFIG: kubeconfig };
}

describe.skipIf(!hasTools('helm'))('the chart, rendered', () => {
  it('passes helm lint, and carries the version of the package', () => {
    expect(helm(['lint', '--strict', CHART], EVERYTHING)).toContain('0 chart(s) failed');
    const { version } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
    expect(containerOf(ofKind(render({}), 'Deployment')).image).toBe(`flux-holdup:${version}`);
  });

  it('is reachable from nowhere by default', () => {
    const objects = render({});
    expect(ofKind(objects, 'Service')).toBeUndefined();
    expect(containerOf(ofKind(objects, 'Deployment')).env).toContainEqual({ name: 'HOLDUP_HOST', value: '127.0.0.1' });
  });

  it.each([
    [{ replicas: 2 }, 'store.postgres.secretName'],
    [{ ingress: { enabled: true }, publicUrl: 'https://example.com' }, 'allowAnyoneWithoutSignIn'],
    [{ auth: { mode: 'oidc' }, publicUrl: 'https://example.com' }, 'auth.oidc.issuer'],
    [{ rbac: { extraKinds: [{ apiGroups: ['*'], resources: ['*'] }] } }, 'Secrets'],
    [{ rbac: { extraKinds: [{ apiGroups: ['apps'], resources: ['*'], verbs: ['delete'] }] } }, 'verbs'],
    [{ replicaCount: 2 }, 'replicaCount'],
    [{ remotes: { 'apps/edge': 'edge' } }, 'fleet.kubeconfigSecret'],
    [{ remotes: { edge: 'edge' }, fleet: { kubeconfigSecret: 'fleet' } }, /propert(y name|yName)/i],
  ])('refuses %j', (values, words) => expect(() => render(values)).toThrow(words));

  it('passes remote clusters and extra claims in the form that Holdup reads', () => {
    const eks = 'arn:aws:eks:eu-west-1:123:cluster/edge';
    const objects = render({
      publicUrl: 'https://example.com',
      fleet: { kubeconfigSecret: 'fleet' },
      remotes: { 'apps/edge': eks, 'apps/lab': 'lab' },
      auth: { mode: 'oidc', oidc: { issuer: 'https://id.example.com', clientId: 'holdup', extra: { oid: 'sub' } } },
    });
    const env = environmentOf(ofKind(objects, 'Deployment'), undefined);
    expect(readSettings({ ...sourceSettings, ...accessSettings }, {}, env)).toMatchObject({
      remote: [
        { kubeConfig: 'apps/edge', context: eks },
        { kubeConfig: 'apps/lab', context: 'lab' },
      ],
      oidcExtra: [{ key: 'oid', claim: 'sub' }],
    });
  });

  it('routes the sub-path, mounts a fleet, and ships the alert rules', () => {
    const objects = render({
      ...EVERYTHING,
      fleet: { kubeconfigSecret: 'fleet', contexts: ['east', 'west'] },
      httpRoute: { enabled: true, parentRefs: [{ name: 'edge' }] },
      metrics: { serviceMonitor: { enabled: true }, rules: { enabled: true } },
    });
    expect(ofKind(objects, 'HTTPRoute').spec).toMatchObject({
      hostnames: ['tools.example.com'],
      rules: [{ matches: [{ path: { value: '/holdup' } }] }],
    });
    expect(ofKind(objects, 'Service').spec.ports.map(({ name }) => name)).toContain(
      ofKind(objects, 'ServiceMonitor').spec.endpoints[0].port,
    );
    expect(ofKind(objects, 'PrometheusRule').spec).toEqual(
      load(readFileSync(path.join(CHART, 'files/rules.yaml'), 'utf8')),
    );
    expect(containerOf(ofKind(objects, 'Deployment')).env).toContainEqual({
      name: 'HOLDUP_CONTEXT',
      value: 'east,west',
    });
  });
});

describe.skipIf(!hasTools('helm') || !hasApiServer())('the chart, installed', () => {
  let api;
  beforeAll(async () => {
    api = await startApiServer();
    await api.load(EXAMPLE);
    // No controller runs, so in time they would become causes in every case.
    await api.remove(EXAMPLE.filter(({ kind }) => kind !== 'Namespace'));
  });
  afterAll(() => api?.stop());

  async function install(name, values) {
    helm(['upgrade', '--install', name, CHART, '--namespace', 'holdup', '--kubeconfig', api.kubeconfig], values);
    const deployment = await api.request('GET', `/apis/apps/v1/namespaces/holdup/deployments/${name}`);
    const kubeconfig = await api.serviceAccountKubeconfig('holdup', deployment.spec.template.spec.serviceAccountName);
    return { deployment, kubeconfig, env: environmentOf(deployment, kubeconfig) };
  }

  it("takes the Flux example's values, and its Pod meets the restricted standard", async () => {
    const { deployment } = await install('holdup-example', ofKind(EXAMPLE, 'HelmRelease').spec.values);
    const create = (spec) =>
      api.request('POST', '/api/v1/namespaces/holdup/pods?dryRun=All', { metadata: { name: 'trial' }, spec });
    expect((await create(deployment.spec.template.spec)).kind).toBe('Pod');
    await expect(create({ ...deployment.spec.template.spec, securityContext: {} })).rejects.toThrow('restricted');
  });

  it('with its defaults serves on loopback, and passes its own probes', async () => {
    const { deployment, env } = await install('holdup-plain', {});
    const holdup = await startHoldup([], { env });
    const probe = ({ exec }) =>
      spawnSync(process.execPath, exec.command.slice(1), { env: { HOLDUP_PORT: String(holdup.port) } }).status;
    const probes = () => [probe(containerOf(deployment).readinessProbe), probe(containerOf(deployment).livenessProbe)];
    const whileUp = probes();
    await holdup.stop();
    expect([whileUp, probes()]).toEqual([
      [0, 0],
      [1, 1],
    ]);
  });

  describe('with all its options', () => {
    let installed;
    beforeAll(async () => (installed = await install('holdup', EVERYTHING)));

    it.each([
      [{ verb: 'list', resource: 'pods' }, true],
      [{ verb: 'get', resource: 'secrets' }, false],
      [{ verb: 'list', resource: 'secrets' }, false],
      [{ verb: 'patch', group: 'kustomize.toolkit.fluxcd.io', resource: 'kustomizations' }, false],
    ])('lets its ServiceAccount %j: %s', async (resourceAttributes, allowed) => {
      const spec = { user: 'system:serviceaccount:holdup:holdup', resourceAttributes };
      expect(
        (await api.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })).status.allowed,
      ).toBe(allowed);
    });

    it.each([
      'deep-chain',
      'webhook-down',
      'stuck-deletion',
      'resourceset-cross-kind',
      'crd-order-undeclared',
      'workspace-with-expression',
    ])('is forbidden nothing that %s needs', async (name) => {
      await api.loadCase(name);
      const read = async (kubeconfig) => ({
        ...JSON.parse((await runHoldup(['status', '--json', '--kubeconfig', kubeconfig])).stdout),
        observedAt: '',
      });
      const report = await read(installed.kubeconfig);
      expectReport(report, caseExpectation(name).cluster);
      expect(report).toEqual(await read(api.kubeconfig));
    });

    it("serves with the Pod's settings, answers its probes, and may ask access reviews", async () => {
      await api.loadCase('deep-chain');
      await api.grant({ user: 'operator' });
      const holdup = await startHoldup([], { env: installed.env });
      const statusOf = async (route, user) =>
        (await fetch(`http://127.0.0.1:${holdup.port}${route}`, { headers: signedInAs(user) })).status;
      try {
        const { readinessProbe, livenessProbe } = containerOf(installed.deployment);
        expect([await statusOf(readinessProbe.httpGet.path), await statusOf(livenessProbe.httpGet.path)]).toEqual([
          200, 200,
        ]);
        await expect
          .poll(() => statusOf('/holdup/api/v1/clusters/prod/causes', 'operator'), { timeout: 60_000 })
          .toBe(200);
        expect(await statusOf('/holdup/api/v1/clusters/prod/causes', 'stranger')).toBe(403);
      } finally {
        await holdup.stop();
      }
    });
  });
});
