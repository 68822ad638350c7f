import type { Browser, Page } from '@playwright/test';
import { hasApiServer } from '../test/support/api-server';
import { freePort } from '../test/support/free-port';
import { startHoldup, type Holdup } from '../test/support/holdup';
import { startOidcProvider } from '../test/support/oidc-provider';
import { CHECKOUT, MARKERS, ORDERS_SOURCE, PLATFORM_CAUSE, PLATFORM_GATE } from '../test/support/tenant-cluster';
import { expectNoAxeViolations } from './axe';
import { expect, QUICK_FLAGS, test } from './fixtures';
import { startTenancy, type Tenancy } from './tenancy';

test.skip(!hasApiServer(), 'needs kube-apiserver, etcd and flux');
test.describe.configure({ mode: 'default' });

const accounts = {
  olivia: { email: 'olivia@example.com', groups: ['operators'] },
  tom: { email: 'tom@example.com', groups: ['shop'] },
  tina: { email: 'tina@example.com' },
  nora: { email: 'nora@example.com', groups: ['visitors'] },
};

let tenancy: Tenancy;
let provider: Awaited<ReturnType<typeof startOidcProvider>>;
let holdup: Holdup;

test.beforeAll(async ({ api }) => {
  tenancy = await startTenancy(api);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/holdup`;
  provider = await startOidcProvider({ holdup: url, accounts });
  const oidc = ['--auth', 'oidc', '--oidc-issuer', provider.issuer, '--oidc-client-id', 'holdup'];
  holdup = await startHoldup([...tenancy.flags, ...oidc, ...QUICK_FLAGS, '--port', `${port}`, '--public-url', url], {
    env: { HOLDUP_OIDC_CLIENT_SECRET: provider.secret },
  });
});

test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

test.afterAll(async () => {
  provider?.stop();
  await holdup?.stop();
  await tenancy?.stop();
});

async function signedIn(browser: Browser, account: keyof typeof accounts, path = '/'): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  await page.goto(holdup.url + path);
  await page.getByLabel('Account').fill(account);
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByRole('button', { name: `Signed in as ${account}@example.com` })).toBeVisible();
  return page;
}

const cause = (page: Page, id: string) => page.locator(`[data-cause="${id}"]`);
const card = (page: Page, id: string) => page.locator(`[data-node="${id}"]`);

test('an operator and a tenant, side by side, each see their part of one incident', async ({ browser }) => {
  const path = `/clusters/test?node=${encodeURIComponent(CHECKOUT)}`;
  const [operator, tenant] = [await signedIn(browser, 'olivia', path), await signedIn(browser, 'tom', path)];
  await expect(tenant).toHaveURL(holdup.url + path);

  await expect(cause(operator, PLATFORM_CAUSE)).toContainText(MARKERS.content);
  await expect(card(operator, PLATFORM_CAUSE)).toBeVisible();

  await expect(cause(tenant, PLATFORM_GATE)).toContainText('held up by something outside this view');
  await expect(cause(tenant, PLATFORM_GATE)).toContainText('Needs action');
  await expect(card(tenant, PLATFORM_GATE)).toHaveAttribute('data-state', 'blocked');
  await expect(cause(tenant, ORDERS_SOURCE)).toContainText('refs/heads/master');
  await expect(tenant.locator('body')).not.toContainText('hush');
  await tenant.getByRole('button', { name: /^Signed in/ }).click();
  await expect(tenant.getByRole('listitem').filter({ hasText: 'system:authenticated' })).toBeVisible();
  await expectNoAxeViolations(tenant);
});

test('a viewer with no rights is told which identity was checked', async ({ browser }) => {
  const page = await signedIn(browser, 'nora');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('You have no access to this cluster');
  await expect(page.getByText('user "nora@example.com" (groups: visitors, system:authenticated)')).toBeVisible();
  await expectNoAxeViolations(page);
  expect((await page.request.get(`${holdup.url}/api/v1/clusters/test/report`)).status()).toBe(403);
});

test('withdrawn rights end on an open page, and restored ones come back', async ({ browser }) => {
  const grant = () => tenancy.api.grant({ user: 'tina@example.com', namespace: 'shop' });
  const revoke = await grant();
  const page = await signedIn(browser, 'tina');
  await expect(card(page, CHECKOUT)).toBeVisible();

  await revoke();
  await expect(page.getByText('You have no access to this cluster')).toBeVisible();
  await expect(page.locator('body')).not.toContainText('checkout');

  await grant();
  await expect(card(page, CHECKOUT)).toBeVisible();
});

test("signing out ends the session in every tab, and the provider's too", async ({ browser }) => {
  const page = await signedIn(browser, 'tom');
  const other = await page.context().newPage();
  await other.goto(holdup.url);
  await expect(card(other, CHECKOUT)).toBeVisible();

  await page.getByRole('button', { name: /^Signed in/ }).click();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByRole('button', { name: 'Sign out here too' }).click();
  await expect(page.getByRole('heading', { name: 'Signed out' })).toBeVisible();
  await expectNoAxeViolations(page);
  await expect(other.getByRole('heading', { name: 'This view has ended' })).toBeVisible();
  await expect(other.locator('body')).not.toContainText('checkout');

  await page.getByRole('link', { name: 'Sign in' }).click();
  await expect(page.getByLabel('Account')).toBeVisible();
});

test('while the API server is down the page closes and says so, and then comes back by itself', async ({ browser }) => {
  const page = await signedIn(browser, 'olivia');
  await expect(cause(page, PLATFORM_CAUSE)).toBeVisible();

  await tenancy.api.kill();
  await expect(page.getByText('Access cannot be checked')).toBeVisible();
  await expect(cause(page, PLATFORM_CAUSE)).toBeHidden();
  expect((await page.request.get(`${holdup.url}/api/v1/clusters/test/causes`)).status()).toBe(503);

  await tenancy.api.restart();
  await expect(cause(page, PLATFORM_CAUSE)).toBeVisible();
});
