import { hasApiServer } from '../test/support/api-server';
import { expect, QUICK_FLAGS, test } from './fixtures';

const DEPLOYMENT = 'Deployment.apps/certs/cert-manager';
const APPS = 'Kustomization/flux-system/apps';
const ALL_READY = /All \d+ objects are ready/;

const cause = (page) => page.locator(`[data-cause="${DEPLOYMENT}"]`);
const headline = (page) => page.getByRole('heading', { level: 1 });
const staleBanner = (page) => page.getByRole('alert').filter({ hasText: 'Stale since' });

/** Returns a function that tells whether the page has been loaded again since. */
async function watchForReload(page) {
  await page.evaluate(() => (document.body.dataset.sameLoad = 'yes'));
  return async () => !(await page.evaluate(() => document.body.dataset.sameLoad));
}

test.skip(!hasApiServer(), 'kube-apiserver is not installed');
test.beforeEach(({ api }) => api.loadCase('deep-chain'));

for (const basePath of ['', '/tools/holdup']) {
  test(`under ${basePath || '/'} the page names the cause, and turns ready with no reload`, async ({
    page,
    serve,
    api,
  }) => {
    const { url } = await serve(['--kubeconfig', api.kubeconfig, '--base-path', basePath || '/']);
    const asked = [];
    page.on('response', (response) => asked.push({ url: response.url(), status: response.status() }));
    page.on('pageerror', (error) => asked.push({ url: error.message, status: 500 }));
    await page.goto(url);

    await expect(cause(page)).toContainText('1.19-typo');
    await expect(page.locator(`[data-node="${APPS}"]`)).toHaveAttribute('data-state', 'blocked');
    await expect(page.locator(`[data-node="${DEPLOYMENT}"]`)).toHaveAttribute('data-state', 'failed');
    expect(await (await fetch(url)).text()).toContain(`data-cause="${DEPLOYMENT}"`);

    const reloaded = await watchForReload(page);
    await api.loadCase('deep-chain', 'fixed');
    await expect(headline(page)).toHaveText(ALL_READY);
    await expect(cause(page)).toHaveCount(0);
    expect(await reloaded()).toBe(false);
    expect(asked.filter((each) => each.status >= 400 || !each.url.replace('blob:', '').startsWith(url))).toEqual([]);
  });
}

test('killing the API server marks the page stale, and starting it brings the page back', async ({
  page,
  serve,
  api,
}) => {
  await page.goto((await serve(['--kubeconfig', api.kubeconfig, ...QUICK_FLAGS])).url);
  await expect(cause(page)).toBeVisible();
  await expect(staleBanner(page)).toHaveCount(0);
  const reloaded = await watchForReload(page);

  await api.kill();
  try {
    await expect(staleBanner(page)).toBeVisible();
    await expect(cause(page)).toBeVisible();
  } finally {
    await api.restart();
  }
  await expect(staleBanner(page)).toHaveCount(0);
  await api.loadCase('deep-chain', 'fixed');
  await expect(headline(page)).toHaveText(ALL_READY);
  expect(await reloaded()).toBe(false);
});

test('a page whose Holdup is restarted says so, then takes a fresh snapshot', async ({ page, serve, api }) => {
  const first = await serve(['--kubeconfig', api.kubeconfig]);
  await page.goto(first.url);
  await expect(cause(page)).toBeVisible();

  await first.kill();
  await expect(staleBanner(page)).toBeVisible();
  await api.loadCase('deep-chain', 'fixed');
  await serve(['--kubeconfig', api.kubeconfig, '--port', String(first.port)]);
  await expect(headline(page)).toHaveText(ALL_READY);
});

test('ten tabs work, since a hidden one gives up its stream', async ({ context, serve, api }) => {
  // Headless Chromium keeps every tab visible, so the test says which are hidden.
  const setHidden = (tab, hidden) =>
    tab.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      Object.defineProperty(document, 'visibilityState', { value: value ? 'hidden' : 'visible', configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, hidden);
  const { url } = await serve(['--kubeconfig', api.kubeconfig]);
  const tabs = [];
  // Six open streams would use up the browser's connections, and the seventh tab would never load.
  while (tabs.length < 10) {
    const tab = await context.newPage();
    await Promise.all([tab.waitForResponse(/\/stream$/), tab.goto(url)]);
    await expect(cause(tab)).toBeVisible();
    await setHidden(tab, true);
    tabs.push(tab);
  }

  await api.loadCase('deep-chain', 'fixed');
  for (const tab of tabs) {
    await setHidden(tab, false);
    await expect(headline(tab)).toHaveText(ALL_READY);
    await setHidden(tab, true);
  }
});
