import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { casePath, caseReport } from '@/test/support/cases';
import { readEvents } from '@/test/support/event-stream';
import { freePort } from '@/test/support/free-port';
import { runHoldup, startHoldup } from '@/test/support/holdup';
import { PROXY_FLAGS, signedInAs } from '@/test/support/links';
import { until } from '@/test/support/until';

// At its start, where it has no past to work through.
const STILL_DEMO = ['--demo', '--demo-speed', '0', '--demo-at', 'bootstrap'];

async function serve(args, options) {
  const holdup = await startHoldup(args, options);
  onTestFinished(holdup.stop);
  const get = (path, init) => fetch(holdup.url + path, init);
  const share = (cluster) =>
    get('/api/v1/links', {
      method: 'POST',
      headers: { 'content-type': 'application/json', origin: new URL(holdup.url).origin },
      body: JSON.stringify({ cluster, mode: 'live', nodes: ['Kustomization/flux-system/apps'], title: 'Apps' }),
    });
  return { ...holdup, get, share, json: async (path) => (await get(path)).json() };
}

describe('the launcher', () => {
  it('serves the routes of the contract for a dump', async () => {
    const { get, json } = await serve(['--from', casePath('deep-chain'), '--cluster-name', 'prod']);
    const report = caseReport('deep-chain');
    const api = '/api/v1/clusters/prod';

    expect((await json('/api/v1/clusters')).clusters).toMatchObject([{ name: 'prod', connection: { state: 'fixed' } }]);
    expect(await json(`${api}/report`)).toEqual(report);
    expect(await json(`${api}/causes`)).toEqual({ causes: report.causes });
    expect((await json(`${api}/node?id=${report.causes[0].nodes[0]}`)).conditions).not.toEqual([]);

    const etag = (await get(`${api}/causes`)).headers.get('etag');
    expect((await get(`${api}/causes`, { headers: { 'if-none-match': etag } })).status).toBe(304);

    const stream = readEvents(await get(`${api}/stream`));
    expect(await until('a snapshot comes', () => stream.named('snapshot')[0])).toMatchObject({
      report,
      clock: { speed: 0 },
    });

    const statuses = {
      '/healthz': 200,
      '/readyz': 200,
      '/metrics': 200,
      '/api/v1/clusters/other/report': 404,
      '/api/v1/clusters/%E0%A4%A/report': 400,
      [`${api}/node`]: 400,
      [`${api}/node?id=Kustomization/no/such`]: 404,
      [`${api}/report?at=noon`]: 400,
      '/no-such-page': 404,
    };
    for (const [path, status] of Object.entries(statuses))
      expect([path, (await get(path)).status]).toEqual([path, status]);
    expect(
      (
        await get(`${api}/report`, {
          method: 'DELETE',
          headers: { origin: new URL((await get('/healthz')).url).origin },
        })
      ).status,
    ).toBe(405);
  });

  it('plays the demo when there is no kubeconfig, with its past filled in', async () => {
    const { json, log } = await serve([]);
    expect(log()).toContain('There is no kubeconfig');
    expect(await json('/api/v1/clusters/demo/view')).toMatchObject({
      origin: 'recording',
      report: { causes: { length: 3 } },
    });
    expect(await json('/api/v1/clusters/demo/causes?at=2026-12-25T03:44:30Z')).toEqual({ causes: [] });
  });

  it('says what is wrong with a kubeconfig, plays no demo, and is ready all the same', async () => {
    const { get, json } = await serve([], { env: { KUBECONFIG: casePath('deep-chain', 'expected.json') } });
    const [cluster] = (await json('/api/v1/clusters')).clusters;
    expect(cluster.origin).toBe('cluster');
    const failure = await until(
      'it fails',
      async () => (await json(`/api/v1/clusters/${cluster.name}/view`)).connection.problem,
    );
    expect(failure.message).toMatch(/context/i);
    expect([(await get(`/api/v1/clusters/${cluster.name}/report`)).status, (await get('/readyz')).status]).toEqual([
      503, 200,
    ]);
  });

  it.each([[[]], [['--base-path', '/holdup', ...PROXY_FLAGS]]])(
    'serves its static files to anyone with %j',
    async (flags) => {
      const { url, get } = await serve(['--from', casePath('deep-chain'), '--cluster-name', 'prod', ...flags]);
      expect(await (await get('/robots.txt')).text()).toContain('Disallow: /');

      const page = await (await get('/clusters/prod', { headers: signedInAs('ann') })).text();
      const [, address] = /<link rel="icon" href="([^"]+)"/.exec(page);
      const icon = await fetch(new URL(address, url));
      expect([icon.url, icon.headers.get('content-type')]).toEqual([`${url}/share/icon.svg`, 'image/svg+xml']);
    },
  );

  it('names a port that is in use', async () => {
    const { port } = await serve(STILL_DEMO);
    expect(await runHoldup([...STILL_DEMO, '--port', String(port)])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
  });

  it('on SIGTERM ends its streams, waits for no stalled request, and exits with 0', async () => {
    const { get, port, stop } = await serve(STILL_DEMO);
    const stream = readEvents(await get('/api/v1/clusters/demo/stream'));
    const stalled = connect(port, '127.0.0.1').on('error', () => {});
    await once(stalled, 'connect');
    stalled.write('GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n');
    await until('a snapshot comes', () => stream.named('snapshot')[0]);

    expect(await stop()).toBe(0);
    await until('the stream ends', stream.ended);
    expect([stream.named('error'), stream.named('ended')]).toEqual([[], []]);
  });

  it("logs one JSON object a line, and never a link's token", async () => {
    const { get, share, log, stop } = await serve(['--from', casePath('deep-chain'), '--log-level', 'debug']);
    const token = (await (await share('cluster')).json()).url.split('/').at(-1);
    for (const path of [
      `/share/${token}`,
      `/share/${token}/nothing`,
      `/embed?token=${token}`,
      `/Share/${token}`,
      `/${token}`,
    ])
      await (await get(path)).text();
    await stop();

    const lines = log()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(expect.objectContaining({ path: '/share/…', status: 200 }));
    expect(log()).not.toContain(token);
  });

  it.each([
    ['a data folder that cannot be made', async () => ['--data-dir', casePath('deep-chain', 'cluster.yaml/data')]],
    [
      'a PostgreSQL that is down',
      async () => ['--database-url', `postgres://holdup:hunter2@127.0.0.1:${await freePort()}/db`],
    ],
  ])('keeps the dashboard running with %s', async (_, store) => {
    const { get, share, log } = await serve(['--from', casePath('deep-chain'), ...(await store())]);
    expect((await share('cluster')).status).toBe(503);
    expect(await (await get('/')).text()).toContain('cert-manager');
    expect(log()).not.toContain('hunter2');
  });
});
