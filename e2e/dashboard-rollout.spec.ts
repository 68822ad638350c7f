import type { Page } from '@playwright/test';
import { expectNoAxeViolations } from './axe';
import { RECOVERED, replay } from './replay';
import { causeCards, expect, headline, inspector, parameter, SCREENS, test, visit } from './screen';

const commit = (page: Page) => page.getByRole('region', { name: 'Commit' });
const work = (page: Page) => page.getByRole('region', { name: 'Normal work' });

async function search(page: Page, text: string) {
  await page.keyboard.press('/');
  await page.getByRole('dialog').getByRole('combobox').fill(text);
  await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toContainText('Is it live?');
  await page.keyboard.press('Enter');
}

test('a SHA leads to its commit’s page, which says what is in the way and can be shared', async ({ page, demo }) => {
  await visit(page, demo);
  await search(page, '04cdaab');
  await expect(commit(page).getByRole('heading')).toHaveText('04cdaab is held up, and live on 21 of 42');
  expect(parameter(page, 'view')).toBe('rollout');
  await expect(causeCards(page)).toContainText(['cannot pull', 'suspended']);
  const rows = page.getByRole('list', { name: 'Objects' });
  await expect(rows.locator('[data-rollout="live"]')).toHaveCount(21);
  await expect(rows.locator('[data-node="Kustomization/analytics/pipeline"]')).toContainText(/Held up.*kafka/);
  for (const size of SCREENS) {
    await page.setViewportSize(size);
    await expect(commit(page)).toBeInViewport({ ratio: 0.99 });
  }
  await expectNoAxeViolations(page);

  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('04cdaab is held up');
});

test('an old commit names what replaced it, and an unknown one claims nothing', async ({ page, serveShared }) => {
  await visit(page, await serveShared(RECOVERED));
  await search(page, '25e1223');
  await expect(commit(page)).toContainText(/25e1223 has been replaced by 90d3ab0.*took 3m/);
  await commit(page).getByRole('link', { name: '90d3ab0' }).click();
  await expect(commit(page).getByRole('heading')).toHaveText('90d3ab0 is live on all 42');

  for (const typed of ['abcdef0123456789abcdef0123456789abcdef01', 'v2.4.0']) {
    await search(page, typed);
    await expect(commit(page).getByRole('heading')).toHaveText(`${typed.slice(0, 7)} is not in any source`);
  }
  await expect(page.getByRole('list', { name: 'Sources' })).toContainText('main@90d3ab0');
  await page.goto(page.url().replace('v2.4.0', 'abcd'));
  await expect(page.getByRole('main').getByRole('alert')).toContainText('at least seven characters');
});

test('a healthy bootstrap is one line under one headline, with its waits folded', async ({ page, serveShared }) => {
  const play = await replay(page, await serveShared(RECOVERED));
  for (const time of ['03:40:40', '03:41:10', '03:41:41', '03:42:45', '03:43:55', '03:42:00']) {
    await play(time);
    await expect(headline(page)).toHaveText('Flux is reconciling');
    await expect(page.getByRole('link', { name: /^Causes/ })).toHaveText('Causes 0');
    await expect(causeCards(page)).toHaveCount(0);
  }
  await expect(work(page).getByRole('link')).toHaveText('Rolling out 25e1223: 19 of 32, about 3 min');
  await work(page).getByText('Temporary waits').click();
  await expect(work(page).getByRole('listitem')).toHaveCount(4);
  await expectNoAxeViolations(page);
  await work(page).getByRole('listitem').getByRole('link').first().click();
  await expect(inspector(page)).toContainText('Clears by itself');
  await page.keyboard.press('Escape');
  await work(page).getByRole('link').first().click();
  expect(parameter(page, 'revision')).toContain('25e1223');
});

test('a commit on its way says about how long, and what the rest wait for', async ({ page, serve }) => {
  const holdup = await serve(['--demo', '--demo-at', '2026-12-25T03:42:00Z', '--demo-speed', '0']);
  await page.goto(`${holdup.url}/clusters/demo?view=rollout&revision=25e1223`);
  await expect(commit(page).getByRole('heading')).toHaveText('Rolling out 25e1223: 19 of 32, about 3 min');
  await expect(page.locator('[data-node="Kustomization/shop/storefront"]')).toContainText(/On its way.*checkout/);
  await holdup.kill();
  await expect(commit(page)).toContainText('Stale');
  await expect(commit(page)).not.toContainText('about');
});

test('a cause that a commit brought links to the changes, and another blames none', async ({ page, demo }) => {
  await visit(page, demo, { node: 'Kustomization/flux-system/ingress' });
  await expect(causeCards(page).locator('[data-commit]')).toHaveCount(1);
  for (const part of [causeCards(page).first(), inspector(page)]) {
    const link = part.getByRole('link', { name: 'last good 25e1223 → first bad 04cdaab' });
    await expect(link).toHaveAttribute('href', /\/compare\/25e1223\w{33}\.\.\.04cdaab\w{33}$/);
  }
});
