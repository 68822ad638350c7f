import type { Page } from '@playwright/test';
import { CARD, withBrowser } from '../browser';
import { duration, median, quantile, repeat, type Row } from '../measure';
import type { Stand } from '../stand';

const CANVAS = { ready: CARD, area: '.react-flow', moves: '.react-flow__viewport' };
const TABLE = { ready: '[aria-rowindex="2"]', area: '[role="table"]', moves: '[role="rowgroup"]:last-child' };

const VIEWS = [
  { name: 'causes', query: '', ...CANVAS },
  { name: 'whole graph', query: 'view=graph', ...CANVAS },
  { name: 'whole graph, unfolded', query: `view=graph${'&open=more:groups'.repeat(7)}`, ...CANVAS },
  { name: 'focus on a hub', query: 'view=focus&focus=Kustomization/flux-system/cilium', ...CANVAS },
  { name: 'table (scrolling)', query: 'view=table', ...TABLE },
];

const STEPS = 60;

/** The time between frames while `gesture` runs. */
async function framesDuring(page: Page, moves: string, gesture: () => Promise<unknown>): Promise<number[]> {
  const recorder = await page.evaluateHandle((selector) => {
    const state = { times: [] as number[], places: new Set<string>(), running: true };
    const tick = (time: number) => {
      const element = document.querySelector<HTMLElement>(selector);
      state.times.push(time);
      state.places.add(element?.style.transform || String(element?.parentElement?.scrollTop));
      if (state.running) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
    return state;
  }, moves);
  await gesture();
  const { times, places } = await recorder.evaluate((state) => {
    state.running = false;
    return { times: state.times, places: state.places.size };
  });
  if (places < STEPS / 6) throw new Error(`The gesture hardly moved ${moves}, so its frames say nothing.`);
  return times.slice(1).map((time, index) => time - (times[index] ?? time));
}

export function frames(stand: Stand): Promise<Row[]> {
  return withBrowser(stand, async (served, newPage) => {
    const rows: Row[] = [];
    for (const { name, query, ready, area, moves } of VIEWS) {
      const page = await newPage();
      const { mouse } = page;
      await page.goto(`${served.page}?${query}`);
      await page.waitForSelector(ready);
      const box = await page.locator(area).boundingBox();
      if (!box) throw new Error(`The ${name} view is not on the screen.`);
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await mouse.move(x, y);

      const gestures: Record<string, () => Promise<unknown>> =
        area === TABLE.area
          ? { scroll: () => repeat(STEPS, () => mouse.wheel(0, 120)) }
          : {
              async pan() {
                await mouse.down();
                await repeat(STEPS, (step) => mouse.move(x + 200 * Math.sin(step / 10), y + 150 * Math.sin(step / 7)));
                await mouse.up();
              },
              zoom: () => repeat(STEPS, (step) => mouse.wheel(0, step < STEPS / 2 ? -25 : 25)),
            };
      const figures: [string, number[]][] = [];
      for (const [gesture, run] of Object.entries(gestures))
        figures.push([gesture, await framesDuring(page, moves, run)]);
      await page.close();
      rows.push({
        name: `Frame time, ${name}`,
        measured: figures
          .map(([gesture, times]) => `${gesture} ${duration(median(times))} (p95 ${duration(quantile(times, 0.95))})`)
          .join(', '),
        target: 'median under 25 ms',
        met: figures.every(([, times]) => median(times) < 25),
      });
    }
    return rows;
  });
}
