import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from './fixtures';

test('every view works under the policy without breaking it', async ({ page, demo }) => {
  const violations: string[] = [];
  page.on(
    'console',
    (message) => message.text().includes('Content Security Policy') && violations.push(message.text()),
  );
  await page.goto(demo.url);
  await page.locator('[data-node]').first().click();
  await expect(page.getByRole('complementary', { name: 'Inspector' })).toBeVisible();

  await page.getByRole('button', { name: 'Export' }).click();
  await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Download PNG' }).click()]);
  for (const name of ['Share', 'Embed']) {
    await page.getByRole('button', { name, exact: true }).click();
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
  }
  for (const tab of await page.getByRole('navigation', { name: 'Views' }).getByRole('link').all()) {
    await tab.click();
    await expect(tab).toHaveAttribute('aria-current', 'page');
  }
  await page.keyboard.press('/');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goto(`${demo.url}/no/such/page`);
  expect(violations).toEqual([]);
});

test('markup that got into a page could run no script', async ({ page, demo }) => {
  await page.goto(demo.url);
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="document.title = `ran`">');
      }),
  );
  expect(blocked).toBe('script-src-attr');
  await expect(page).not.toHaveTitle('ran');
});

test("another origin's page can neither make a link nor frame the dashboard", async ({ page, demo, request }) => {
  const site = createServer((_request, response) =>
    response.setHeader('content-type', 'text/html').end(`<iframe src="${demo.url}/clusters/demo"></iframe>`),
  ).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const links = `${demo.url}/api/v1/links`;
  const link = { cluster: 'demo', mode: 'frozen', title: 'From elsewhere' };

  try {
    const refusedFrame = page.waitForEvent('console', (message) => message.text().includes("frame-ancestors 'none'"));
    await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
    await refusedFrame;
    await page.evaluate(
      ([url, body]) => fetch(url, { method: 'POST', mode: 'no-cors', body }).then(String, String),
      [links, JSON.stringify(link)],
    );
  } finally {
    site.close().closeAllConnections();
  }
  expect(await (await request.get(links)).text()).not.toContain(link.title);

  const made = await request.post(links, { data: link });
  expect(made.status()).toBe(201);
  await request.delete(`${links}/${(await made.json()).id}`);
});
