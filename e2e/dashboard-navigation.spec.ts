import { readFileSync } from 'node:fs';
import { expectNoAxeViolations } from './axe';
import {
  card,
  cards,
  caseFile,
  causeCards,
  expect,
  headline,
  inspector,
  openView,
  parameter,
  test,
  visit,
} from './screen';

const APPS = 'Kustomization/flux-system/apps';
const CAUSE = 'Deployment.apps/certs/cert-manager';
const deepChain = ['--from', caseFile('deep-chain')];

test('search opens on / and on Ctrl-K, takes short names, and lives in the URL', async ({ page, serveShared }) => {
  await visit(page, await serveShared(deepChain));
  await page.keyboard.press('/');
  await page.keyboard.type('ks/apps');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/^apps/]);
  await page.reload();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/^apps/]);
  await page.keyboard.press('Enter');
  await expect(card(page, APPS)).toHaveAttribute('aria-pressed', 'true');

  // No chain has the source, so it opens in focus.
  await page.keyboard.press('Control+k');
  await page.keyboard.type('gitrepo/flux-system');
  await expect(page.getByRole('option', { selected: true, name: /GitRepository/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(card(page, 'GitRepository/flux-system/flux-system')).toHaveAttribute('aria-pressed', 'true');
  expect(parameter(page, 'view')).toBe('focus');
});

test('filters count, combine, survive a reload and come undone with the back button', async ({ page, serveShared }) => {
  await visit(page, await serveShared(['--from', caseFile('helm-chain')]), { view: 'table' });
  const rows = page.locator('[data-row]');
  const all = await rows.count();
  await page.getByRole('button', { name: 'Namespace' }).first().click();
  await page.getByRole('checkbox', { name: /^dev \d+/ }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'State' }).first().click();
  await page.getByRole('checkbox', { name: 'Blocked 7' }).click();
  await page.reload();
  await expect(rows).toHaveCount(7);
  await expect(page.getByText(`7 of ${all} objects`)).toBeVisible();

  const selector = page.getByLabel('Label selector');
  await selector.fill('a in b');
  await selector.press('Enter');
  await expect(page.getByRole('alert').filter({ hasText: 'is not a label requirement' })).toBeVisible();
  await selector.fill('team=nobody');
  await selector.press('Enter');
  await expect(page.getByRole('heading', { name: 'Nothing matches' })).toBeVisible();

  await page.goBack();
  await expect(rows).toHaveCount(7);
  await expect(selector).toHaveValue('');
  await selector.fill('kustomize.toolkit.fluxcd.io/name');
  await selector.press('Enter');
  await expect.poll(() => parameter(page, 'selector')).toBe('kustomize.toolkit.fluxcd.io/name');
  await expect(rows).toHaveCount(7);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows).toHaveCount(all);
});

test('the back button retraces views, selection and sorting without a reload', async ({ page, serveShared }) => {
  await visit(page, await serveShared(deepChain));
  let loads = 0;
  page.on('load', () => loads++);
  await card(page, APPS).click();
  await openView(page, 'Table');
  await page.getByRole('button', { name: 'Name', exact: true }).click();
  await expect(page.locator('[data-row]').first()).toHaveAttribute('data-row', APPS);
  await page.goBack();
  await expect(page.locator('[data-row]').first()).toHaveAttribute('data-row', CAUSE);
  await page.goBack();
  await expect(card(page, APPS)).toHaveAttribute('aria-pressed', 'true');
  await page.goBack();
  await expect(inspector(page)).toHaveCount(0);
  expect(loads).toBe(0);
});

test('zoom, legend and minimap are in the URL, and fit shows every card', async ({ page, demo }) => {
  await visit(page, demo, { view: 'graph', minimap: 'off' });
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await page.getByRole('button', { name: 'Legend' }).click();
  await page.getByRole('button', { name: 'Minimap' }).click();
  const before = await cards(page).first().boundingBox();
  await page.reload();
  await expect(page.getByRole('region', { name: 'Legend' })).toContainText('health check');
  await expect(page.getByRole('img', { name: 'Minimap' })).toBeVisible();
  expect((await cards(page).first().boundingBox()).width).toBeCloseTo(before.width, 0);
  await page.getByRole('button', { name: 'Fit to screen' }).click();
  for (const each of await cards(page).all()) await expect(each).toBeInViewport({ ratio: 0.99 });
});

test('the keyboard alone walks a chain, opens a node and comes back', async ({ page, serveShared }) => {
  await visit(page, await serveShared(deepChain));
  await expect(card(page, CAUSE)).toBeVisible();
  for (let presses = 0; presses < 60 && (await page.locator('[data-card]:focus').count()) === 0; presses++) {
    await page.keyboard.press('Tab');
  }
  await expect(card(page, CAUSE)).toBeFocused();
  for (let step = 0; step < 4; step++) await page.keyboard.press('ArrowRight');
  await expect(card(page, APPS)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(inspector(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(inspector(page)).toHaveCount(0);
  await expect(card(page, APPS)).toBeFocused();
});

test('on a phone the chain is a list, and nothing scrolls sideways', async ({ page, serveShared }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await visit(page, await serveShared(deepChain));
  const steps = causeCards(page).getByRole('list', { name: 'Chain' }).getByRole('listitem');
  await expect(steps).toContainText(['apps', 'configs', 'controllers', 'cert-manager', 'Failed']);
  await expect(cards(page)).toHaveCount(0);
  await expectNoAxeViolations(page);
  await steps.first().getByRole('link').click();
  await expect(inspector(page)).toBeInViewport({ ratio: 0.99 });
  await expectNoAxeViolations(page);
  await page.getByRole('button', { name: 'Close inspector' }).click();
  await openView(page, 'Table');
  for (const part of [page.locator('html'), page.getByRole('banner'), page.getByRole('table')]) {
    expect(await part.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  }
});

test('the theme follows the system until one is chosen, and the HTML then brings it', async ({ page, demo }) => {
  const [light, dark] = ['rgb(246, 247, 249)', 'rgb(12, 14, 18)'];
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(page, demo);
  await expect(page.locator('body')).toHaveCSS('background-color', dark);
  await page.emulateMedia({ colorScheme: 'light' });
  await expect(page.locator('body')).toHaveCSS('background-color', light);
  await page.getByRole('button', { name: 'Switch to dark' }).click();
  await expect(page.locator('body')).toHaveCSS('background-color', dark);
  expect(await (await page.request.get(page.url())).text()).toMatch(/<html[^>]* data-theme="dark"/);
  expect(
    await page.evaluate(() =>
      [...document.fonts].some((font) => font.status === 'loaded' && /Inter/.test(font.family)),
    ),
  ).toBe(true);
});

test('reduced motion stops what would move', async ({ page, demo }) => {
  await page.route('**/stream', () => {});
  await page.goto(`${demo.url}/clusters/demo?view=table`);
  const moving = () => page.evaluate(() => document.getAnimations().length);
  await expect.poll(moving).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(moving).toBe(0);
});

test('the view exports as PNG and Mermaid', async ({ page, serveShared }) => {
  await visit(page, await serveShared(deepChain));
  await page.getByRole('button', { name: 'Export' }).click();
  async function downloaded(name: string) {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    return readFileSync(await file.path());
  }
  const mermaid = (await downloaded('Download Mermaid')).toString();
  expect(mermaid).toContain('Kustomization<br>flux-system/apps<br>blocked');
  expect(mermaid.match(/==>/g)).toHaveLength(4);

  const png = await downloaded('Download PNG');
  // The amber edges cross the middle of the picture.
  const amber = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, image.height / 2, image.width, 1);
      return data.filter((red, at) => at % 4 === 0 && red === 232 && data[at + 1] === 150).length;
    },
    [...png],
  );
  expect(amber).toBeGreaterThan(150);
});

test('an unknown cluster, node or parameter is explained or ignored', async ({ page, demo }) => {
  await visit(page, demo, { view: 'nope', node: 'Kustomization/x/y', at: 'then', camera: '1_2', open: 'x', sort: '-' });
  await expect(inspector(page)).toContainText('Not in the graph');
  await expect(causeCards(page)).toHaveCount(3);
  expect((await page.goto(`${demo.url}/clusters/nope`)).status()).toBe(404);
  await expect(headline(page)).toHaveText('There is no such cluster or page');
});
