import { chromium, type Page } from '@playwright/test';
import { toolPath } from '@/test/support/tools';
import { withServer, type Served, type Stand } from './stand';

export const CARD = '[data-card]';
export const EDGE = '.react-flow__edge';
export const CAUSE = '[data-cause]';

/** `newPage` has an empty cache each time. */
export function withBrowser<Result>(
  stand: Stand,
  work: (served: Served, newPage: () => Promise<Page>) => Promise<Result>,
) {
  return withServer(stand, async (served) => {
    const browser = await chromium.launch({
      executablePath: toolPath('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    });
    try {
      return await work(served, async () => {
        const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
        page.setDefaultTimeout(120_000);
        // tsx wraps named functions in this helper, also those that are sent to the page.
        await page.addInitScript('globalThis.__name = (named) => named');
        return page;
      });
    } finally {
      await browser.close();
    }
  });
}

/** Runs in the page. The wall clock just after the first frame in which `selector` is on the screen, or is gone. */
export function paintedAt({ selector, present }: { selector: string; present: boolean }): Promise<number> {
  return new Promise((resolve) => {
    function look() {
      const shown = document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }) ?? false;
      if (shown === present) setTimeout(() => resolve(Date.now()));
      else requestAnimationFrame(look);
    }
    requestAnimationFrame(look);
  });
}
