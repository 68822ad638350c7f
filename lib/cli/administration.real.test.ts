import { copyFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { linkRecords } from '@/lib/share/link-records';
import { runHoldup, startHoldup } from '@/test/support/holdup';
import { scratchDataDir, sqliteStores } from '@/test/support/stores';

const titlesIn = async (dataDir) =>
  (await linkRecords(await sqliteStores.open({ dataDir })).all()).map(({ title }) => title).sort();

it("an administrator lists and revokes anyone's links, and backs the store up while it serves and after SIGTERM", async () => {
  const [dataDir, backedUp, copied] = await Promise.all([scratchDataDir(), scratchDataDir(), scratchDataDir()]);
  const signIn = ['--auth', 'proxy', '--trusted-proxy', '127.0.0.1'];
  const server = await startHoldup(['--demo', '--demo-speed', '0', '--data-dir', dataDir, ...signIn]);
  onTestFinished(async () => void (await server.kill()));
  const admin = (...args) => runHoldup([...args, '--data-dir', dataDir]);
  async function share(user, title) {
    const headers = { 'x-forwarded-user': user, 'content-type': 'application/json' };
    const body = JSON.stringify({ cluster: 'demo', mode: 'live', nodes: [], title });
    return (await fetch(`${server.url}/api/v1/links`, { method: 'POST', headers, body })).json();
  }
  const [first, second, kept] = [await share('ana', 'first'), await share('ana', 'second'), await share('bo', 'kept')];

  expect((await admin('links')).stdout).toMatch(new RegExp(`^${kept.id} · live · bo · demo · until .* · kept$`, 'm'));
  expect((await admin('links', 'revoke')).code).toBe(2);
  expect((await admin('links', 'revoke', kept.id, 'mistyped')).stderr).toContain('Nothing was changed');
  expect((await admin('links', 'revoke', '--made-by', 'ana')).stderr).toBe('Revoked 2 links.\n');
  const statuses = await Promise.all([first, second, kept].map(async ({ url }) => (await fetch(url)).status));
  expect(statuses).toEqual([404, 404, 200]);

  const backup = path.join(backedUp, 'holdup.db');
  expect((await admin('backup', backup)).code).toBe(0);
  expect([statSync(backup).mode & 0o077, await titlesIn(backedUp)]).toEqual([0, ['kept']]);

  await share('bo', 'latest');
  await server.stop();
  expect(statSync(path.join(dataDir, 'holdup.db-wal'), { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  copyFileSync(path.join(dataDir, 'holdup.db'), path.join(copied, 'holdup.db'));
  expect(await titlesIn(copied)).toEqual(['kept', 'latest']);
});

it('a folder with no store is not taken for an empty one', async () => {
  const { code, stderr } = await runHoldup(['links', '--data-dir', await scratchDataDir()]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('There is no holdup.db')]);
});
