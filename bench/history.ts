// Scrubs through a day of churn, over HTTP, on the built server: npx tsx bench/history.ts [size]
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import pino from 'pino';
import { isoTime } from '@/lib/base/duration';
import type { Report } from '@/lib/report/report';
import { EVERYTHING } from '@/lib/report/scope/scope';
import { createHistory } from '@/lib/history/history';
import type { ClusterSession } from '@/lib/engine/session/cluster-session';
import { openStore } from '@/lib/store/store';
import { freePort } from '@/test/support/free-port';
import { startHoldup } from '@/test/support/holdup';
import { CHANGE_EVERY_MS, churn } from './history-churn';
import { peakBytes } from './resident';
import { firstCauses } from './stand';

const DAY_MS = 86_400_000;
const SCRUBS = 60;
const TARGET_MS = 300;
const CLUSTER = 'test';

/** Passes the day through the real recorder, each change into a row of its own, as a day in real time would. */
async function recordDay(dataDir: string, size: number, from: number): Promise<void> {
  let current: Report | undefined;
  let notify = () => {};
  const session: ClusterSession = {
    name: CLUSTER,
    origin: 'cluster',
    report: () => current,
    connection: () => ({ state: 'live', since: isoTime(from) }),
    clock: () => ({ now: current?.observedAt ?? isoTime(from), speed: 1 }),
    detail: async () => undefined,
    subscribe: (listener) => ((notify = listener), () => {}),
  };
  const store = openStore({ dataDir });
  const settings = { historyDays: 7, historyMaxMb: 500 };
  const history = createHistory({
    store,
    settings,
    sessions: [session],
    scopeFor: async () => EVERYTHING,
    log: pino({ level: 'warn' }),
  });
  for (current of churn(size, from, from + DAY_MS)) {
    notify();
    await history.of({}, CLUSTER);
  }
  await history.maintain();
  await history.close();
  await store.close();
}

/** A context whose server is not there: history answers while its cluster is down. */
async function absentCluster(folder: string): Promise<string> {
  const file = path.join(folder, 'kubeconfig');
  const config = {
    'current-context': CLUSTER,
    contexts: [{ name: CLUSTER, context: { cluster: CLUSTER, user: CLUSTER } }],
    clusters: [{ name: CLUSTER, cluster: { server: `https://127.0.0.1:${await freePort()}` } }],
    users: [{ name: CLUSTER, user: { token: 'unused' } }],
  };
  await writeFile(file, JSON.stringify(config));
  return file;
}

async function timeToFetch(url: string): Promise<number> {
  const started = performance.now();
  const response = await fetch(url);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Math.round(performance.now() - started);
}

/** With a `kubeconfig` whose context is `test`, the server also watches that cluster, and its memory counts both. */
export async function benchHistory({ size, kubeconfig }: { size: number; kubeconfig?: string }) {
  const dataDir = await mkdtemp(path.join(tmpdir(), 'holdup-bench-history-'));
  const from = Date.now() - DAY_MS;
  await recordDay(dataDir, size, from);
  const megabytes = (await stat(path.join(dataDir, 'holdup.db'))).size / 1e6;
  const holdup = await startHoldup([
    '--kubeconfig',
    kubeconfig ?? (await absentCluster(dataDir)),
    '--data-dir',
    dataDir,
  ]);
  try {
    const api = `${holdup.url}/api/v1/clusters/${CLUSTER}`;
    if (kubeconfig) await firstCauses(api);
    const timeline = [
      await timeToFetch(`${api}/history/timeline?range=24h`),
      await timeToFetch(`${api}/history/timeline?range=24h`),
    ];
    const times: number[] = [];
    // Steps of the golden ratio jump all over the day, so that no moment is near the one before.
    for (let scrub = 1; scrub <= SCRUBS; scrub++)
      times.push(
        await timeToFetch(`${api}/report?at=${isoTime(from + ((scrub * 0.618034) % 1) * (DAY_MS - CHANGE_EVERY_MS))}`),
      );
    const [median, p95 = Infinity, worst] = [0.5, 0.95, 1].map(
      (share) => times.sort((a, b) => a - b)[Math.ceil(share * SCRUBS) - 1],
    );
    const peak = peakBytes(holdup.pid) / 1e6;
    return [
      {
        name: 'Scrubbing a day of churn',
        measured: `median ${median} ms, p95 ${p95} ms, worst ${worst} ms`,
        target: `under ${TARGET_MS} ms`,
        met: p95 < TARGET_MS,
      },
      {
        name: "The day's timeline",
        measured: `${timeline[0]} ms at first, then ${timeline[1]} ms`,
        target: 'none',
        met: true,
      },
      {
        name: 'The day in the store',
        measured: `${megabytes.toFixed(0)} MB`,
        target: 'a week under 500 MB',
        met: 7 * megabytes < 500,
      },
      {
        name: `Peak memory while scrubbing, cluster ${kubeconfig ? 'watched' : 'down'}`,
        measured: `${peak.toFixed(0)} MB`,
        target: 'under 250 MB',
        met: peak < 250,
      },
    ];
  } finally {
    await holdup.stop();
    await rm(dataDir, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.table(await benchHistory({ size: Number(process.argv[2] ?? 10_000) }));
