import type { Page } from '@playwright/test';
import { card, cards, caseFile, causeCards, DESKTOPS, expect, headline, inspector, openView } from './screen';
import { PHONE, SCREENS, test, visit } from './screen';

const CERT_MANAGER = 'Kustomization/flux-system/cert-manager';

/** The cards that run over the canvas's edge, have print under 11 px, or a name that is cut. */
const illegible = (page: Page) =>
  cards(page).evaluateAll((all) =>
    all.flatMap((each) => {
      const [box, frame] = [each, each.closest('.react-flow')].map((part) => part.getBoundingClientRect());
      const texts = [...each.querySelectorAll('span')].filter((span) => span.innerText);
      const print = Math.min(...texts.map((span) => parseFloat(getComputedStyle(span).fontSize)));
      const name = each.querySelector('.line-clamp-2');
      return [
        (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) &&
          'edge',
        (print * box.width) / each.offsetWidth < 10.99 && 'print',
        name.scrollHeight > name.clientHeight + 1 && 'name',
      ].flatMap((fault) => (fault ? `${fault}: ${each.dataset.card}` : []));
    }),
  );

for (const size of SCREENS) {
  test(`at ${size.width} px the pictures open whole and legible, and draw apps`, async ({ page, demo }) => {
    await page.setViewportSize(size);
    await visit(page, demo, { view: 'graph' });
    await expect(cards(page).first()).toBeVisible();
    expect(await illegible(page)).toEqual([]);
    await expect(page.locator('[data-node^="HelmChart/"]')).toHaveCount(0);
    if (!DESKTOPS.includes(size)) return;

    await expect(card(page, 'HelmRelease/cert-manager/cert-manager')).toBeVisible();
    await expect(card(page, 'HelmRelease/shop/cart')).toHaveCount(0);
    await page.getByRole('button', { name: /^Unfold cart/ }).click();
    await expect(card(page, 'HelmRelease/shop/cart')).toBeInViewport();

    await openView(page, 'Causes');
    await expect(card(page, 'HelmRelease/shop/cart')).toHaveCount(0);
    await expect.poll(() => illegible(page)).toEqual([]);
    await card(page, CERT_MANAGER).dblclick();
    await expect(card(page, 'GitRepository/flux-system/flux-system')).toBeVisible();
    await expect.poll(() => illegible(page)).toEqual([]);
  });
}

test('Focus says what would stop and what would go, also on a phone', async ({ page, demo }) => {
  await page.setViewportSize(PHONE);
  await visit(page, demo, { node: CERT_MANAGER });
  await inspector(page).getByRole('button', { name: 'Focus' }).click();
  await expect(inspector(page)).toHaveCount(0);
  await expect(card(page, CERT_MANAGER)).toBeInViewport({ ratio: 0.99 });
  const [suspend, remove] = ['suspend', 'delete'].map((verb) =>
    page.getByRole('region', { name: `If you ${verb} it` }),
  );
  await expect(suspend).toContainText('11 other objects would stop updating');
  await expect(suspend.getByRole('list', { name: 'Would stop updating' })).toContainText('certificates');
  await expect(remove).toContainText('That would uninstall 1 release');
  await expect(remove.getByRole('list', { name: 'Would be pruned or uninstalled' })).toContainText('HelmRelease');

  await page.goto(`${demo.url}/clusters/demo?view=focus&focus=Kustomization/x/y`);
  await expect(page.getByRole('region', { name: 'Impact' })).toContainText('It is not in the graph');
});

test('a loop holds up one number of objects in the headline, its card, the inspector and the table', async ({
  page,
  serve,
}) => {
  await visit(page, await serve(['--from', caseFile('depends-on-cycle')]));
  const [, held] = /holds up (\d+)/.exec(await headline(page).innerText());
  await expect(causeCards(page)).toContainText(`Holds up ${held}`);
  const member = await causeCards(page).getAttribute('data-cause');
  await card(page, member).click();
  await expect(inspector(page).locator('summary', { hasText: 'Holds up' })).toHaveText(`Holds up ${held}`);
  await page.keyboard.press('Escape');
  await openView(page, 'Table');
  await expect(page.locator(`[data-row="${member}"]`).getByRole('cell').nth(5)).toHaveText(held);
});

test('the table counts for what is blocked too, and names the root cause whole', async ({ page, demo }) => {
  await visit(page, demo, { view: 'table' });
  const row = page.locator(`[data-row="${CERT_MANAGER}"]`);
  await expect(row.getByRole('cell').nth(5)).toHaveText('11');
  const root = row.getByText('Root cause: Deployment cert-manager/cert-manager');
  for (const size of DESKTOPS) {
    await page.setViewportSize(size);
    await expect(root).toBeInViewport({ ratio: 1 });
  }
  await page.setViewportSize(PHONE);
  await expect(row.getByText('Kustomization · flux-system')).toBeInViewport({ ratio: 1 });
  await page.getByLabel('Label selector').fill('a in b');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert').filter({ hasText: 'label requirement' })).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: PHONE.height, height: PHONE.width });
  await row.getByRole('link').click();
  await expect.poll(async () => (await inspector(page).boundingBox()).height).toBeGreaterThan(220);
});

test('search finds evidence and parts of names, and says when a filter hides them', async ({ page, demo }) => {
  await visit(page, demo, { view: 'table', namespace: 'shop' });
  const [dialog, options] = [page.getByRole('dialog'), page.getByRole('dialog').getByRole('option')];
  await page.keyboard.press('/');
  await page.keyboard.type('ks/store');
  await expect(options).toHaveText([/^storefrontKustomization/]);
  await expect(dialog).not.toContainText('filters hide');

  await dialog.getByRole('combobox').fill('ImagePullBackOff');
  await expect(options).toHaveText([/^cert-managerDeployment.*Filtered out.*ImagePullBackOff/]);
  await expect(dialog.getByRole('status')).toContainText('The filters hide 1');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-row][aria-current]')).toContainText('Deployment');
});

test('the chains come with the HTML, where the script will leave them, and load no layout worker', async ({
  page,
  demo,
}) => {
  const boxes = () => cards(page).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  await page.setViewportSize({ width: 1920, height: 1080 });
  await visit(page, demo);
  await expect(page.locator('.holdup-graph:not([data-fixed])')).toBeVisible();
  await expect.poll(() => page.evaluate(() => document.cookie)).toContain('holdup-pane=');
  await expect(page.locator('.holdup-graph[data-roomy]')).toBeVisible();
  const drawn = await boxes();
  expect(page.workers()).toEqual([]);

  await page.route('**/*.js', (route) => route.abort());
  await page.reload();
  await expect(page.locator('.holdup-graph[data-fixed] .react-flow__edge')).not.toHaveCount(0);
  expect(drawn.length).toBeGreaterThan(15);
  expect(await boxes()).toEqual(drawn);
});
