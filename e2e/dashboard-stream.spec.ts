import { cards, causeCards, expect, headline, staleBanner, test, visit } from './screen';

const DEMO = ['--demo', '--demo-speed', '0'];

test('a page whose server died is stale, then takes a fresh snapshot from the next', async ({ page, serve }) => {
  const first = await serve(DEMO);
  await visit(page, first);
  await expect(cards(page).first()).toBeVisible();
  await first.kill();
  await expect(staleBanner(page)).toContainText('The connection to Holdup was lost');
  await expect(causeCards(page)).toHaveCount(3);

  await serve([...DEMO, '--demo-at', 'recovered', '--port', String(first.port)]);
  await expect(causeCards(page)).toHaveCount(0);
  await expect(staleBanner(page)).toHaveCount(0);
});

test('it comes back after a 502 and a 503, which end an EventSource for good', async ({ page, demo }) => {
  const statuses = [502, 503, 503, 503];
  await page.route('**/stream', (route) =>
    statuses.length ? route.fulfill({ status: statuses.shift() }) : route.continue(),
  );
  await page.goto(demo.url);
  await expect(staleBanner(page)).toBeVisible();
  await expect(staleBanner(page)).toHaveCount(0);
  expect(statuses).toEqual([]);
});

test('an ended session takes the data off the screen', async ({ page, demo }) => {
  await page.route('**/stream', (route) => route.fulfill({ status: 401 }));
  await page.goto(demo.url);
  await expect(headline(page)).toHaveText('This view has ended');
  await expect(causeCards(page)).toHaveCount(0);
});

test('hidden tabs close their streams, so that ten tabs work', async ({ context, demo }) => {
  const hide = (page, hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  // Six open streams would use up the browser's connections, and the seventh tab would never load.
  for (let tab = 0; tab < 10; tab++) {
    const page = await context.newPage();
    await visit(page, demo, { view: 'findings' });
    await hide(page, true);
  }
  const [first] = context.pages();
  await expect(first.getByRole('banner')).toContainText('Stale');
  await hide(first, false);
  await expect(first.getByRole('banner')).toContainText('Demo');
});
