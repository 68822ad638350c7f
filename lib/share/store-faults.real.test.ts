import { execFileSync } from 'node:child_process';
import { describe, expect, it, onTestFinished } from 'vitest';
import { casePath } from '@/test/support/cases';
import { readEvents } from '@/test/support/event-stream';
import { startHoldup } from '@/test/support/holdup';
import { linksApi, storeFlags } from '@/test/support/links';
import { describeOnPostgres, scratchDataDir } from '@/test/support/stores';
import { until } from '@/test/support/until';

const frozen = { cluster: 'prod', mode: 'frozen', nodes: [], title: 'Incident' };

async function serve(flags, options) {
  const holdup = await startHoldup(['--from', casePath('helm-chain'), '--cluster-name', 'prod', ...flags], options);
  onTestFinished(() => holdup.stop());
  return { holdup, api: linksApi(holdup) };
}

async function expectDashboardToRun(holdup) {
  for (const path of ['/readyz', '/clusters/prod', '/api/v1/clusters/prod/report', '/embed'])
    expect((await fetch(holdup.url + path)).status, path).toBe(200);
  // The preview is what the downloaded file is made from.
  expect((await linksApi(holdup).call('POST', '/preview', frozen)).status).toBe(200);
}

// Both use util-linux.
describe.runIf(process.platform === 'linux')('a bad disk', () => {
  it('fails a share while it is full, keeps the links that it has, and recovers', async () => {
    const { holdup, api } = await serve(['--data-dir', await scratchDataDir()]);
    const limitFiles = (bytes) => execFileSync('prlimit', ['--pid', String(holdup.pid), `--fsize=${bytes}:`]);
    const before = await api.make(frozen);

    limitFiles(40_000);
    await expect(api.make(frozen)).rejects.toThrow(/^503 Holdup cannot use the data folder .*: the disk .*full/);
    await expectDashboardToRun(holdup);
    expect((await fetch(before.url)).status).toBe(200);

    limitFiles('unlimited');
    const after = await api.make(frozen);
    expect((await api.list()).map(({ id }) => id)).toEqual([after.id, before.id]);
  });

  it.each(['new', 'in use'])('fails a share while it is read-only and %s, and recovers', async (age) => {
    const dataDir = await scratchDataDir();
    const earlier = age === 'new' ? undefined : await serve(['--data-dir', dataDir]);
    const before = await earlier?.api.make(frozen);
    await earlier?.holdup.kill();
    const setMode = (mode) => execFileSync('chmod', ['-R', mode, dataDir]);
    setMode('a-w');
    // Root ignores file modes until it gives that power up.
    const asPlainUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-all'] : [];
    const command = [...asPlainUser, process.execPath, 'bin/holdup.js'];
    const { holdup, api } = await serve(['--data-dir', dataDir], { command });

    if (before) expect((await fetch(`${holdup.url}/share/${before.token}`)).status).toBe(200);
    await expect(api.make(frozen)).rejects.toThrow(`503 Holdup cannot use the data folder ${dataDir}: it is read-only`);
    await expectDashboardToRun(holdup);

    setMode('u+w');
    expect((await fetch((await api.make(frozen)).url)).status).toBe(200);
    expect(await api.list()).toHaveLength(before ? 2 : 1);
  });
});

describeOnPostgres('an outage', ({ location }, postgres) => {
  it('fails a share, never calls a good link gone, and loses nothing', async () => {
    const { holdup, api } = await serve(storeFlags(await location()));
    const link = await api.make({ ...frozen, mode: 'live' });
    const stream = readEvents(await fetch(`${link.url}/stream`));

    await postgres().stop();
    await expect(api.make(frozen)).rejects.toThrow(/^503 Holdup cannot use PostgreSQL at 127\.0\.0\.1/);
    await expectDashboardToRun(holdup);
    const page = await fetch(link.url);
    expect(page.status).toBe(503);
    expect(await page.text()).toSatisfy(
      (html) => html.includes('cannot be opened just now') && !html.includes('127.0.0.1'),
    );
    await until('the stream, which can no longer hear of a revocation, is closed', stream.ended);
    expect(stream.named('ended')).toEqual([]);

    await postgres().start();
    expect((await fetch(link.url)).status).toBe(200);
    await api.make(frozen);
    expect(await api.list()).toHaveLength(2);
  });
});
