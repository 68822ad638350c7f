import { generateFleet } from '../bench/fleet';
import { expectNoAxeViolations } from './axe';
import { card, cards, caseFile, causeCards, expect, headline, inspector, openView, test, visit } from './screen';

const CERT_MANAGER = 'Deployment.apps/cert-manager/cert-manager';

test('the causes are in the HTML, before any script runs', async ({ browser, demo }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.goto(demo.url);
  await expect(headline(page)).toHaveText(/^3 causes hold up \d+ of \d+$/);
  await expect(causeCards(page)).toContainText([
    /cert-manager.*Needs action.*Holds up 13/,
    /kafka/,
    /loki.*Clears by itself/,
  ]);
  await expect(page.getByText('This is the demo')).toBeVisible();
  await page.close();
});

test('the chains are drawn with the prerequisite on the left, and a selection dims the rest', async ({
  page,
  serveShared,
}) => {
  await visit(page, await serveShared(['--from', caseFile('helm-chain')]));
  const [cause, cart] = [card(page, 'Deployment.apps/mesh/istiod'), card(page, 'HelmRelease/dev/cart')];
  await expect(cart).toContainText(/HelmRelease.*cart.*dev.*Blocked.*by istiod/);
  await expect(cause).toContainText('Cause');
  expect((await cause.boundingBox()).x).toBeLessThan((await cart.boundingBox()).x);

  await cart.click();
  await expect(inspector(page).getByRole('heading', { name: 'cart' })).toBeVisible();
  await expect(card(page, 'HelmRelease/dev/email')).toHaveAttribute('data-tone', 'neutral');
  await expect(cause).toHaveAttribute('data-tone', 'danger');
  await expect(cart).toBeInViewport({ ratio: 0.99 });
});

test('a healthy cluster gets a calm overview', async ({ page, serve }) => {
  await visit(page, await serve(['--from', caseFile('deep-chain', 'fixed.yaml')]));
  await expect(headline(page)).toHaveText(/^All \d+ objects are ready$/);
  await expect(card(page, 'Kustomization/flux-system/apps')).toHaveAttribute('data-state', 'ready');
  await expectNoAxeViolations(page);
  await page.getByRole('link', { name: /^HelmRelease \d+ of \d+ ready/ }).click();
  await expect(page.locator('[data-row]')).toHaveText([/cert-manager/]);
});

test('the graph folds by namespace or owner, and unfolds on demand', async ({ page, serveShared }) => {
  await visit(page, await serveShared(['--from', caseFile('helm-chain')]), { view: 'graph' });
  const cart = card(page, 'HelmRelease/dev/cart');
  await expect(cart).toBeVisible();
  await page.getByLabel('Fold by').selectOption('namespace');
  const dev = page.locator('[data-card="group:dev"]');
  await expect(dev).toContainText('7 blocked');
  await expect(cart).toHaveCount(0);
  await dev.click();
  await expect(cart).toBeVisible();
  await page.getByRole('button', { name: 'Fold again' }).click();
  await expect(dev).toBeVisible();
  await page.getByLabel('Fold by').selectOption('owner');
  await expect(cards(page).filter({ hasText: 'Applied by' }).first()).toBeVisible();
});

test('a hub source’s edges appear when it is selected', async ({ page, demo }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await visit(page, demo, { view: 'graph' });
  const hub = 'GitRepository/flux-system/flux-system';
  const spokes = page.locator(`.react-flow__edge[data-id$=" ${hub}"]`);
  await expect(card(page, hub)).toContainText(/\+\d+ edges/);
  const before = await spokes.count();
  await page.getByRole('button', { name: 'Fit to screen' }).click();
  await card(page, hub).click();
  await expect.poll(() => spokes.count()).toBeGreaterThan(before + 4);
});

test('focus shows all that a node needs and all that needs it', async ({ page, serveShared }) => {
  await visit(page, await serveShared(['--from', caseFile('helm-chain')]), { node: 'HelmRelease/mesh/istio-base' });
  await inspector(page).getByRole('button', { name: 'Focus' }).click();
  await expect(page.getByRole('region', { name: 'Impact' })).toContainText('istio-base');
  await expect(card(page, 'GitRepository/flux-system/flux-system')).toBeAttached();
  await expect(card(page, 'HelmRelease/dev/cart')).toBeAttached();
  await expect(card(page, 'HelmChart/flux-system/dev-cart')).toHaveCount(0);
});

test('findings have a view, and mark the card to edit', async ({ page, serve }) => {
  await visit(page, await serve(['--from', caseFile('workspace-false-green')]));
  await expect(card(page, 'Kustomization/flux-system/infra')).toContainText(/\d findings?/);
  await openView(page, 'Findings');
  const finding = page.locator('[data-finding="vacuous-health-check"]');
  await expect(finding).toContainText('healthCheckExprs');
  await expectNoAxeViolations(page);
  await finding.getByRole('link').first().click();
  await expect(inspector(page).locator('[data-finding="vacuous-health-check"]')).toBeVisible();
});

test('a repository reads as declared, with file and line, and never as ready', async ({ page, serve }) => {
  await visit(page, await serve(['--repo', caseFile('deep-chain', 'repo')]));
  await expect(headline(page)).toHaveText(/^\d+ objects declared$/);
  await card(page, 'Kustomization/flux-system/apps').click();
  await expect(inspector(page)).toContainText(/\.yaml:\d+/);
  await expect(page.locator('[data-tone="good"]')).toHaveCount(0);
});

test('10,000 objects stay a few cards and a few rows', async ({ page, serve, dumpOf }) => {
  const holdup = await serve(['--from', dumpOf(generateFleet({ size: 10_000 }))]);
  await visit(page, holdup);
  expect((await (await page.request.get(page.url())).body()).length).toBeLessThan(450_000);
  await expect(headline(page)).toHaveText(/^\d+ causes hold up \d,\d{3} of 10,\d{3}$/);
  const fold = page.locator('[data-card^="more:"]').first();
  await expect(fold).toContainText(/[\d,]+ more/);
  const drawn = await cards(page).count();
  expect(drawn).toBeLessThan(100);
  await fold.click();
  await expect.poll(() => cards(page).count()).not.toBe(drawn);

  await openView(page, 'Table');
  const rows = page.locator('[data-row]');
  await expect(rows.first()).toContainText('Failed');
  expect(await rows.count()).toBeLessThan(60);
  await page.getByRole('button', { name: 'Holds up' }).click();
  await expect(rows.first()).toContainText(/\d,\d{3}/);
  await page.getByRole('button', { name: 'State', exact: true }).last().click();
  await page.getByRole('table').evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(rows.last()).toHaveAttribute(
    'aria-rowindex',
    await page.getByRole('table').getAttribute('aria-rowcount'),
  );
  await expect(rows.last()).toContainText('Ready');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every view passes axe in ${colorScheme}`, async ({ page, demo }) => {
    await page.emulateMedia({ colorScheme });
    const views = [{ legend: 'on' }, { node: CERT_MANAGER }, { view: 'graph' }, { view: 'focus', focus: CERT_MANAGER }];
    for (const query of views) {
      await visit(page, demo, query);
      await expect(card(page, CERT_MANAGER)).toBeAttached();
      await expectNoAxeViolations(page);
    }
    await openView(page, 'Findings');
    await expectNoAxeViolations(page);
    await openView(page, 'Table');
    await page.getByRole('button', { name: 'Kind' }).first().click();
    await expectNoAxeViolations(page);
    await page.keyboard.press('Escape');
    await page.keyboard.press('/');
    await expect(page.getByRole('option').first()).toBeVisible();
    await expectNoAxeViolations(page);
  });
}
