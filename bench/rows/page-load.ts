import { CAUSE, EDGE, paintedAt, withBrowser } from '../browser';
import { duration, median, repeat, type Row } from '../measure';
import type { Stand } from '../stand';

export function pageLoad(stand: Stand): Promise<Row[]> {
  return withBrowser(stand, async (served, newPage) => {
    const watched = JSON.stringify([CAUSE, EDGE].map((selector) => ({ selector, present: true })));
    const loads = await repeat(stand.runs + 1, async () => {
      const page = await newPage();
      await page.addInitScript(
        `globalThis.__name = (named) => named; painted = Promise.all(${watched}.map(${paintedAt}))`,
      );
      await page.goto(served.page);
      const times = await page.evaluate<number[]>(
        'painted.then((all) => all.map((at) => at - performance.timeOrigin))',
      );
      await page.close();
      return times;
    });
    // The first load also has the server load its page code.
    const rowOf = (name: string, index: number, most: number): Row => {
      const [first = NaN, ...later] = loads.map((times) => times[index] ?? NaN);
      const measured = `${duration(median(later))} (${duration(first)} at the first request)`;
      return { name, measured, target: `under ${duration(most)}`, met: median(later) < most };
    };
    return [rowOf('Page load to readable causes', 0, 500), rowOf('Page load to drawn chains', 1, 700)];
  });
}
