import type { Locator, Page } from '@playwright/test';
import { RECOVERED, replay } from './replay';
import {
  card,
  cards,
  DESKTOPS,
  expect,
  inspector,
  openView,
  parameter,
  PHONE,
  SCREENS,
  section,
  test,
  visit,
} from './screen';

const KAFKA = 'Kustomization/flux-system/kafka';
const INGRESS = 'Kustomization/flux-system/ingress';
const INCIDENT = '03:47:19';
/** The fix arrives, kafka is resumed, the image is pulled, and the rest roll out. */
const RECOVERY = ['03:49:09', '03:49:21', '03:49:41', '03:50:40'];

const row = (page: Page, id: string) => page.locator(`[data-row="${id}"]`);
const scrollOf = (part: Locator) => part.evaluate((element) => element.scrollTop);
const placesOf = (parts: Locator) =>
  parts.evaluateAll((all) =>
    all.map((each) => each.getBoundingClientRect()).map(({ x, y }) => [Math.round(x), Math.round(y)]),
  );

async function expectStill(parts: Locator, play: (time: string) => Promise<void>) {
  const before = await placesOf(parts);
  expect(before).not.toEqual([]);
  for (const time of RECOVERY) {
    await play(time);
    expect(await placesOf(parts), time).toEqual(before);
  }
}

for (const size of SCREENS) {
  test(`at ${size.width} px nothing moves under the pointer, while states go on`, async ({ page, serveShared }) => {
    await page.setViewportSize(size);
    const play = await replay(page, await serveShared(RECOVERED));
    const rewind = async () => {
      await page.getByRole('link', { name: 'Holdup' }).hover();
      await play(INCIDENT);
    };

    await rewind();
    const kafka = page.locator(`[data-cause="${KAFKA}"]`);
    await kafka.getByText('Evidence and fix').click();
    const copy = kafka.getByRole('button', { name: 'Copy command' }).first();
    await copy.hover();
    await expectStill(copy, play);
    await expect(kafka).toContainText('Not a cause now');
    await page.getByRole('link', { name: 'Holdup' }).hover();
    await expect(kafka).toHaveCount(0);

    if (size !== PHONE) {
      await rewind();
      await expect(card(page, KAFKA)).toHaveAttribute('data-state', 'suspended');
      await expect(card(page, INGRESS)).toHaveAttribute('data-state', 'blocked');
      await card(page, KAFKA).hover();
      await expectStill(cards(page), play);
      await expect(card(page, KAFKA)).toHaveAttribute('data-state', 'ready');
    }

    await rewind();
    await openView(page, 'Table');
    const pipeline = row(page, 'Kustomization/analytics/pipeline');
    await pipeline.hover();
    await expectStill(pipeline, play);
    await expect(pipeline).not.toContainText('kafka');
    await expect(
      page.getByText('The order updates when you move the pointer or focus away.').filter({ visible: true }),
    ).toHaveCount(1);
  });

  test(`at ${size.width} px Back and reload keep the scroll and the open sections`, async ({ page, demo }) => {
    await page.setViewportSize(size);
    await visit(page, demo, { view: 'table' });
    const table = page.getByRole('table');
    const scrollTo = async (part: Locator, top: number) => {
      await part.evaluate((element, to) => {
        element.dispatchEvent(new Event('wheel'));
        element.scrollTo(0, to);
        return new Promise((scrolled) => element.addEventListener('scroll', scrolled));
      }, top);
    };
    await scrollTo(table, 180);
    await row(page, INGRESS).getByRole('link').click();
    await expect(await section(page, 'YAML')).toContainText('kind: Kustomization');
    await scrollTo(inspector(page), 555);

    await page.reload();
    await expect(inspector(page)).toContainText('kind: Kustomization');
    await expect.poll(() => scrollOf(inspector(page))).toBe(555);
    await openView(page, 'Findings');
    await page.goBack();
    await page.goBack();
    await expect.poll(() => scrollOf(table)).toBe(180);

    await table.getByRole('button', { name: 'Name', exact: true }).click();
    await expect.poll(() => scrollOf(table)).toBe(0);
    await scrollTo(table, 400);
    await page.getByRole('button', { name: 'State' }).first().click();
    await page.getByRole('checkbox', { name: /^Ready/ }).click();
    await expect.poll(() => scrollOf(table)).toBe(0);
  });
}

test('nothing moves under the keyboard’s focus', async ({ page, serveShared }) => {
  const play = await replay(page, await serveShared(RECOVERED), { view: 'table' });
  await play(INCIDENT);
  await page.keyboard.press('Tab');
  const link = row(page, 'Kustomization/analytics/pipeline').getByRole('link');
  await link.focus();
  await expectStill(link, play);
  await expect(link).toBeFocused();
});

for (const size of DESKTOPS) {
  test(`at ${size.width} px a card stays in place and in sight when selected, so a double-click focuses it`, async ({
    page,
    demo,
  }) => {
    await page.setViewportSize(size);
    await visit(page, demo, { minimap: 'on' });
    await expect(card(page, KAFKA)).toBeVisible();
    const nodes = page.locator('[data-card][data-node]');
    const ids = await nodes.evaluateAll((all) =>
      all.sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x).map((each) => each.dataset.node),
    );
    for (const id of [ids[0], ids[ids.length >> 1], ids.at(-4), ids.at(-1)]) {
      const before = await placesOf(card(page, id));
      await card(page, id).click();
      await expect(inspector(page)).toContainText('Focus');
      expect(await placesOf(card(page, id)), id).toEqual(before);
      const covered = await card(page, id).evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const corners = [left + 9, right - 9].flatMap((x) => [top + 9, bottom - 9].map((y) => [x, y]));
        return corners.filter(([x, y]) => !element.parentElement.contains(document.elementFromPoint(x, y)));
      });
      expect(covered, id).toEqual([]);
      await page.keyboard.press('Escape');
      await expect(inspector(page)).toHaveCount(0);
    }
    await card(page, ids.at(-1)).dblclick({ delay: 60 });
    await expect.poll(() => parameter(page, 'focus')).toBe(ids.at(-1));
  });
}

test('by keyboard the inspector scrolls, and the focus outlives an unfolded card and cleared filters', async ({
  page,
  demo,
}) => {
  await visit(page, demo, { view: 'graph', fold: 'namespace', kind: 'Kustomization' });
  await page.keyboard.press('Tab');
  await page.locator('[data-card="group:shop"]').press('Enter');
  await expect(page.locator('[data-node*="/shop/"]:focus')).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(inspector(page)).toContainText('Conditions');
  await page.keyboard.press('PageDown');
  await expect.poll(() => scrollOf(inspector(page))).toBeGreaterThan(0);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Clear filters' }).press('Enter');
  await expect(page.getByRole('button', { name: 'State' })).toBeFocused();
});
