import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { idOfObject } from '@/lib/kube/ref';
import { CARD, paintedAt, withBrowser } from '../browser';
import { probeOf, startChurn } from '../churn';
import { failing } from '../fleet';
import { duration, median, quantile, repeat, type Row } from '../measure';
import type { Stand } from '../stand';

/** Even, so that the probe ends as it began. */
const SAMPLES = 60;

/** From sending a status write to the frame in which its cause appears, or goes. */
function latencies(stand: Stand, page: Page): Promise<number[]> {
  const probe = probeOf(stand);
  const selector = `[data-cause="${idOfObject(probe)}"]`;
  return repeat(SAMPLES, async (index) => {
    const present = index % 2 === 0;
    const painted = page.evaluate(paintedAt, { selector, present });
    await sleep(400);
    const sent = Date.now();
    await stand.api.writeStatus(present ? failing(probe, sent) : probe);
    return (await painted) - sent;
  });
}

function rowOf(name: string, times: number[], most: number, valid = true): Row {
  const p95 = quantile(times, 0.95);
  const measured = `p95 ${duration(p95)}, median ${duration(median(times))}`;
  return { name, measured, target: `p95 under ${most} ms`, met: valid && p95 < most };
}

export function pixel(stand: Stand): Promise<Row[]> {
  return withBrowser(stand, async (served, newPage) => {
    const page = await newPage();
    await page.goto(served.page);
    await page.waitForSelector(CARD);
    const quiet = await latencies(stand, page);
    const stopChurn = startChurn(stand);
    const busy = await latencies(stand, page);
    const rate = await stopChurn();
    return [
      rowOf('Status write to changed pixel', quiet, 100),
      rowOf(`The same, with ${rate.toFixed(0)} writes a second (100 asked for)`, busy, 250, rate >= 95),
    ];
  });
}
