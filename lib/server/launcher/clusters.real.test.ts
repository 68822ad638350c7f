import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasApiServer, startApiServer } from '@/test/support/api-server';
import { readEvents } from '@/test/support/event-stream';
import { freePort } from '@/test/support/free-port';
import { runHoldup, startHoldup } from '@/test/support/holdup';
import { mayRead } from '@/test/support/kube/rbac';
import { until } from '@/test/support/until';

const EKS = 'arn:aws:eks:eu-west-1:123456789012:cluster/prod 100%';
const APPS = 'Kustomization/flux-system/apps';
const DEPLOYMENT = 'Deployment.apps/certs/cert-manager';

describe.skipIf(!hasApiServer())('on a real API server', () => {
  let api;
  let fleetConfig;
  const silent = createServer((socket) => socket.on('error', () => {}).unref());

  beforeAll(async () => {
    api = await startApiServer({ users: { partial: [] } });
    await api.loadCase('deep-chain');
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    const configs = [
      { name: 'silent', cluster: { server: `https://127.0.0.1:${silent.address().port}` } },
      { name: 'dead', cluster: { server: `https://127.0.0.1:${await freePort()}` } },
      { name: EKS },
    ].map((parts) => JSON.parse(readFileSync(api.writeKubeconfig(parts), 'utf8')));
    const merged = ['clusters', 'users', 'contexts'].map((list) => [list, configs.flatMap((config) => config[list])]);
    fleetConfig = api.write('fleet', JSON.stringify({ ...configs[0], ...Object.fromEntries(merged) }));
  });
  afterAll(async () => {
    silent.close();
    await api?.stop();
  });

  async function serve(...args) {
    const holdup = await startHoldup(args);
    onTestFinished(holdup.stop);
    return (path, init) => fetch(holdup.url + path, init);
  }

  it('one Holdup serves a live cluster beside a dead and a silent one', async () => {
    const get = await serve('--kubeconfig', fleetConfig, '--all-contexts');
    const fleet = await until('the live one is read and the dead one marked', async () => {
      const { clusters } = await (await get('/api/v1/clusters')).json();
      return clusters[2].overview && clusters[1].connection.state === 'failed' && clusters;
    });
    expect(fleet.map(({ name, overview }) => [name, overview?.causes[0].nodes])).toEqual([
      ['silent', undefined],
      ['dead', undefined],
      [EKS, [DEPLOYMENT]],
    ]);
    expect((await get('/api/v1/clusters/dead/report')).status).toBe(503);
    expect((await get(`/api/v1/clusters/${encodeURIComponent(EKS)}/causes`)).status).toBe(200);
    expect(await (await get(`/clusters/${encodeURIComponent(EKS)}`)).text()).toContain('1.19-typo');
  });

  it('the first Report on a stream holds the evidence of the Pods', async () => {
    const get = await serve('--kubeconfig', api.kubeconfig);
    const stream = readEvents(await get('/api/v1/clusters/test/stream'));
    const { report } = await until('a Report comes', () => stream.named('snapshot').find((view) => view.report));
    expect(report.causes).toMatchObject([{ nodes: [DEPLOYMENT], outlook: 'needs-action' }]);
    expect(report.causes[0].parts.evidence.map((item) => item.source)).toContain('pod');
  });

  it("a node's Events are read when it is selected", async () => {
    const get = await serve('--kubeconfig', api.kubeconfig);
    await until(
      'its Events come',
      async () => (await (await get(`/api/v1/clusters/test/node?id=${APPS}`)).json()).events.length,
    );
  });

  it('`holdup status` answers for each context that it can', async () => {
    const args = ['status', '--kubeconfig', fleetConfig, '--context', 'dead', '--context', EKS];
    const { code, stdout, stderr } = await runHoldup([...args, '--json']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('holdup: dead:')]);
    expect(JSON.parse(stdout).clusters).toMatchObject([
      { name: 'dead', error: expect.any(String) },
      { name: EKS, report: { causes: [{ nodes: [DEPLOYMENT] }] } },
    ]);
    expect((await runHoldup(args.slice(0, -2))).code).toBe(2);
  });

  it('`holdup why -n` follows a chain out of the namespace', async () => {
    const { stdout } = await runHoldup([
      'why',
      'ks/apps',
      '-n',
      'flux-system',
      '--json',
      '--kubeconfig',
      api.kubeconfig,
    ]);
    expect(JSON.parse(stdout).node.rootCauses).toEqual([DEPLOYMENT]);
  });

  it('`holdup status` does not call a cluster fine that it cannot wholly read', async () => {
    await api.grant({ user: 'partial', rules: [mayRead(['source.toolkit.fluxcd.io'])] });
    const { code, stdout } = await runHoldup(['status', '--kubeconfig', api.kubeconfigFor('partial')]);
    expect(code).toBe(2);
    expect(stdout).toMatch(/Could not read .*Kustomization[^]*kustomizations/);
  });
});
