import { readFileSync, writeFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { hasApiServer, startApiServer } from '../test/support/api-server';
import { freePort } from '../test/support/free-port';
import { mayRead, READ_FLUX } from '../test/support/kube/rbac';
import { expectNoAxeViolations } from './axe';
import { QUICK_FLAGS } from './fixtures';
import { card, cards, causeCards, expect, headline, section, staleBanner, test, visit } from './screen';

const APPS = 'Kustomization/flux-system/apps';
const CAUSE = 'Deployment.apps/certs/cert-manager';
const GREEN = 'rgb(18, 112, 63)';

test.skip(!hasApiServer(), 'kube-apiserver, etcd or flux is not installed');

test('a cluster without Flux says so, an empty one is not green, and the page follows both', async ({
  page,
  serve,
}) => {
  const bare = await startApiServer({ flux: false });
  try {
    await page.goto((await serve(['--kubeconfig', bare.kubeconfig, ...QUICK_FLAGS])).url);
    await expect(page.getByRole('main')).toContainText('Flux is not installed in this cluster');
    await expectNoAxeViolations(page);
    await bare.installFlux();
    await expect(headline(page)).toHaveText('No Flux objects');
    await expect(page.locator('[data-tone="good"]')).toHaveCount(0);
  } finally {
    await bare.stop();
  }
});

test('it names the Deployment as the cause of apps with no click, and turns ready with no reload', async ({
  page,
  serve,
  api,
}) => {
  await api.loadCase('deep-chain');
  await visit(page, await serve(['--kubeconfig', api.kubeconfig]));
  let loads = 0;
  page.on('load', () => loads++);
  await expect(page.locator(`[data-cause="${CAUSE}"]`)).toContainText('1.19-typo');
  await expect(card(page, APPS)).toContainText(/Blocked.*by cert-manager/);
  await api.loadCase('deep-chain', 'fixed');
  await expect(headline(page)).toHaveText(/^All \d+ objects are ready$/);
  await expect(card(page, APPS)).toHaveAttribute('data-state', 'ready');
  expect(loads).toBe(0);
});

test('cards stay where they are when status changes', async ({ page, serve, api }) => {
  await api.loadCase('deep-chain', 'fixed');
  await visit(page, await serve(['--kubeconfig', api.kubeconfig]), { view: 'graph' });
  await expect(card(page, APPS)).toHaveAttribute('data-state', 'ready');
  const places = () => cards(page).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const before = await places();
  for (const [name, reason, message] of [
    ['configs', 'BuildFailed', 'kustomize build failed'],
    ['apps', 'DependencyNotReady', "dependency 'flux-system/configs' is not ready"],
  ]) {
    const object = await api.request(
      'GET',
      `/apis/kustomize.toolkit.fluxcd.io/v1/namespaces/flux-system/kustomizations/${name}`,
    );
    const ready = { type: 'Ready', status: 'False', reason, message, lastTransitionTime: new Date().toISOString() };
    await api.writeStatus({ ...object, status: { ...object.status, conditions: [ready] } });
  }
  await expect(card(page, APPS)).toHaveAttribute('data-state', 'blocked');
  await expect(page.locator('[data-blocking]')).toHaveCount(1);
  expect(await places()).toEqual(before);
});

test('a healthy page loses its green while the API server is down', async ({ page, serve, api }) => {
  await api.loadCase('deep-chain', 'fixed');
  await visit(page, await serve(['--kubeconfig', api.kubeconfig, ...QUICK_FLAGS]));
  const word = card(page, APPS).getByText('Ready');
  await expect(word).toHaveCSS('color', GREEN);
  await api.kill();
  await expect(staleBanner(page)).toBeVisible();
  await expect(headline(page)).toHaveText('Nothing was held up when last seen');
  await expect(word).not.toHaveCSS('color', GREEN);
  await expectNoAxeViolations(page);

  await api.restart();
  await expect(staleBanner(page)).toHaveCount(0);
  await api.loadCase('deep-chain');
  await expect(causeCards(page)).toHaveCount(1);
});

test('a Flux kind that is forbidden is a blind spot, with the rule to add', async ({ page, serve, api }) => {
  await api.loadCase('deep-chain');
  await api.grant({
    user: 'narrow',
    rules: [mayRead(READ_FLUX.apiGroups.filter((group) => !group.startsWith('helm')))],
  });
  await visit(page, await serve(['--kubeconfig', api.kubeconfigFor('narrow')]));
  await expect(page.getByText('Holdup cannot read HelmRelease')).toBeVisible();
  await page.getByRole('button', { name: 'RBAC rules' }).click();
  await expect(page.getByRole('dialog')).toContainText('helmreleases');
  await page.keyboard.press('Escape');
  const release = card(page, 'HelmRelease/certs/cert-manager');
  await expect(release).toHaveAttribute('data-state', 'unknown');
  await release.click();
  await expect(await section(page, 'RBAC rule to add')).toContainText('helmreleases');
});

test('the fleet page ranks causes across clusters, and marks a dead one', async ({ page, serve, api }, testInfo) => {
  await api.loadCase('health-check-running');
  const config = load(readFileSync(api.kubeconfig, 'utf8'));
  const [{ cluster }, { context }] = [config.clusters[0], config.contexts[0]];
  const eks = 'arn:aws:eks:eu-west-1:1234:cluster/prod';
  config.clusters.push({ name: 'dead', cluster: { ...cluster, server: `https://127.0.0.1:${await freePort()}` } });
  config.contexts.push({ name: eks, context }, { name: 'dead', context: { ...context, cluster: 'dead' } });
  writeFileSync(testInfo.outputPath('kubeconfig'), JSON.stringify(config));
  const holdup = await serve(['--kubeconfig', testInfo.outputPath('kubeconfig'), '--all-contexts']);

  await page.goto(holdup.url);
  await expect(headline(page)).toHaveText('2 causes in 2 of 3 clusters');
  await expect(page.locator('[data-cluster]').first()).toContainText(/dead.*Not connected/);
  await expect(causeCards(page)).toContainText(['Clears by itself', 'Clears by itself']);
  await api.loadCase('deep-chain');
  // A poll may fall in the middle of the loading, when the causes of both cases stand.
  await expect(causeCards(page)).toHaveText([/1\.19-typo/, /1\.19-typo/]);
  await expect(causeCards(page)).toContainText(['Needs action', 'Needs action']);
  await expectNoAxeViolations(page);

  await causeCards(page).filter({ hasText: eks }).getByRole('link', { name: 'Open the chain' }).click();
  await expect(card(page, CAUSE)).toHaveAttribute('aria-pressed', 'true');
  await expect(await section(page, 'Conditions')).toContainText('Available');
  await page.getByRole('link', { name: 'Holdup' }).click();
  await expect(headline(page)).toContainText('3 clusters');
  await page.waitForResponse('**/api/v1/fleet');
  await holdup.kill();
  await expect(page.locator('[data-cluster="test"]')).toContainText('Stale since');
});

test("a proxy's 404 is an outage, from which the page comes back", async ({ page, demo }) => {
  await page.route('**/compact/stream', (route) => route.fulfill({ status: 404, body: 'default backend' }));
  await page.goto(demo.url);
  await expect(staleBanner(page)).toBeVisible();
  await page.unrouteAll();
  await expect(staleBanner(page)).toHaveCount(0);
  await expect(causeCards(page)).toHaveCount(3);
});
