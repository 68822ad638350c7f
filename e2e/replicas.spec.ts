// Two replicas over one PostgreSQL, with OIDC, behind nginx under a sub-path.
import pg from 'pg';
import { hasApiServer } from '../test/support/api-server';
import { freePort } from '../test/support/free-port';
import { startHoldup } from '../test/support/holdup';
import { startNginx } from '../test/support/nginx';
import { startOidcProvider } from '../test/support/oidc-provider';
import { hasPostgres, startPostgres } from '../test/support/postgres';
import { hasTools } from '../test/support/tools';
import { expect, test } from './fixtures';

const DEPLOYMENT = 'Deployment.apps/certs/cert-manager';

const cause = (page) => page.locator(`[data-cause="${DEPLOYMENT}"]`);

test.skip(
  !hasApiServer() || !hasPostgres() || !hasTools('nginx'),
  'kube-apiserver, PostgreSQL or nginx is not installed',
);

test.describe.configure({ mode: 'default' });

let postgres, provider, nginx, replicas, url, databaseUrl;

test.beforeAll(async ({ api }) => {
  postgres = await startPostgres();
  await api.grant({ user: 'operator@example.com' });
});
test.afterAll(() => postgres?.close());

test.beforeEach(async ({ page, api }) => {
  await api.loadCase('deep-chain');
  const port = await freePort();
  url = `http://127.0.0.1:${port}/holdup`;
  databaseUrl = await postgres.createDatabase();
  provider = await startOidcProvider({ holdup: url, accounts: { operator: { email: 'operator@example.com' } } });
  const flags = [
    ...['--kubeconfig', api.kubeconfig, '--database-url', databaseUrl, '--public-url', url, '--metrics-port', '0'],
    ...[
      '--auth',
      'oidc',
      '--oidc-issuer',
      provider.issuer,
      '--oidc-client-id',
      'holdup',
      '--trusted-proxy',
      '127.0.0.1',
    ],
  ];
  // No lease runs out on a slow machine. One whose holder has ended on this machine is taken over all the same.
  const start = () =>
    startHoldup([...flags, '--lease-seconds', '300'], { env: { HOLDUP_OIDC_CLIENT_SECRET: provider.secret } });
  replicas = await Promise.all([start(), start()]);
  nginx = await startNginx(
    port,
    replicas.map((replica) => replica.port),
  );

  await page.goto(url);
  await page.getByLabel('Account').fill('operator');
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(cause(page)).toBeVisible();
});

test.afterEach(() => Promise.all([nginx?.stop(), provider?.stop(), ...replicas.map((replica) => replica.stop())]));

/** Straight at one replica, with the page's session. */
const at = (replica, route) => `http://127.0.0.1:${replica.port}/holdup${route}`;

async function makeLink(page, mode) {
  const response = await page.request.post(`${url}/api/v1/links`, {
    data: { cluster: 'test', mode, nodes: [DEPLOYMENT], title: 'Certificates' },
  });
  expect(response.ok()).toBe(true);
  return response.json();
}

async function incidentsAt(page, replica) {
  const { incidents } = await (await page.request.get(at(replica, '/api/v1/clusters/test/history/incidents'))).json();
  return incidents ?? [];
}

test('through nginx the page, its assets and its stream stay under the sub-path', async ({ page, api }) => {
  const asked = [];
  page.on('response', (response) => asked.push(`${response.status()} ${response.url().replace('blob:', '')}`));
  await page.reload();
  await expect(page.locator(`[data-node="${DEPLOYMENT}"]`)).toBeVisible();
  await api.loadCase('deep-chain', 'fixed');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/All \d+ objects are ready/);
  expect(asked.filter((each) => each.endsWith('/stream'))).toHaveLength(1);
  expect(asked.filter((each) => !each.replace(/^304/, '200').startsWith(`200 ${url}/`))).toEqual([]);
});

test('a page whose replica is killed carries on with the other, with its session, links and history', async ({
  page,
  browser,
  api,
}) => {
  const frozen = await makeLink(page, 'frozen');
  await expect.poll(() => incidentsAt(page, replicas[1])).toHaveLength(1);
  await page.evaluate(() => (document.body.dataset.sameLoad = 'yes'));

  await replicas[0].kill();
  await api.loadCase('deep-chain', 'fixed');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/All \d+ objects are ready/);
  await expect(page.getByRole('alert').filter({ hasText: 'Stale since' })).toHaveCount(0);
  expect(await page.evaluate(() => document.body.dataset.sameLoad)).toBe('yes');

  const guest = await browser.newPage();
  await guest.goto(frozen.url);
  await expect(guest.getByText('1.19-typo').first()).toBeVisible();
  await guest.close();
  await expect.poll(async () => (await incidentsAt(page, replicas[1])).map(({ end }) => Boolean(end))).toEqual([true]);
});

test("a revocation on one replica ends the link's page on the other", async ({ page, browser }) => {
  const live = await makeLink(page, 'live');
  const guest = await browser.newPage();
  await Promise.all([guest.waitForResponse(/\/stream$/), guest.goto(live.url)]);
  await expect(guest.getByText('1.19-typo').first()).toBeVisible();
  expect((await page.request.delete(at(replicas[1], `/api/v1/links/${live.id}`))).ok()).toBe(true);
  await expect(guest.getByText('1.19-typo')).toHaveCount(0);
  await guest.close();
});

test('history is written once, and SIGTERM ends a replica with an open stream cleanly', async ({ page }) => {
  await expect.poll(() => incidentsAt(page, replicas[0])).toHaveLength(1);
  const database = new pg.Client(databaseUrl);
  await database.connect();
  const { rows } = await database.query('select started_at from history_segments').finally(() => database.end());
  expect(rows).toHaveLength(1);
  expect(await replicas[0].stop()).toBe(0);
  expect(
    replicas[0]
      .log()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).level),
  ).not.toContain('error');
});
