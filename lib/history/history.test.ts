import { readFileSync, statSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { pastReportResponse } from '@/lib/server/responses/past-report-response';
import { IN_MEMORY } from '@/lib/store/sqlite-file';
import { isoAt, scriptedHistory } from '@/test/support/history';
import { markedReport } from '@/test/support/marked-report';
import { reportNode, reportOf } from '@/test/support/reports';
import { sqliteStores } from '@/test/support/stores';
import { until } from '@/test/support/until';
import { graphOf } from '@/test/support/wired-graph';
import { openStore } from '../store/store';
import { StoreError } from '../store/store-error';
import { unpackChanges, unpackCheckpoint } from './parts';
import { rebuild } from './rebuild';
import { PACE } from './pace';

const HOUR = 3600;
const ks = (name) => `Kustomization/flux-system/${name}`;
const well = reportOf([reportNode('apps')]);
const broken = reportOf([reportNode('apps', { state: 'failed' })]);
const bulky = () => reportOf([reportNode('apps', { message: randomBytes(30_000).toString('base64') })]);
const rowsIn = (store, table) => store.use((db) => db.selectFrom(table).selectAll().execute());

const anyReport = fc
  .tuple(fc.subarray([...'abcdef'].map(ks), { minLength: 1 }), fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean())))
  .map(([ids, pairs]) =>
    markedReport(
      ids.map((id) => ({ id })),
      pairs.map(([from, to, blocking]) => [ids[from % ids.length], ids[to % ids.length], 'dependsOn', blocking]),
    ),
  );

test('the Report rebuilt for any recorded moment equals the one served then', async () => {
  // The long pauses end segments, and the flushes cut them into parts.
  const step = fc.record({ report: anyReport, pause: fc.constantFrom(0.002, 1, 90, 7 * HOUR), flush: fc.boolean() });
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 14 }), async (steps) => {
    const store = openStore({ dataDir: IN_MEMORY });
    onTestFinished(() => store.close());
    const cluster = scriptedHistory(store);
    const served = [];
    let second = 0;
    for (const { report, pause, flush } of steps) {
      served.push({ from: second, to: second + pause - 0.001, report: cluster.show(second, report) });
      cluster.passTo((second += pause));
      if (flush) await cluster.past();
    }
    for (const { from, to, report } of served)
      for (const moment of [from, to])
        expect({ ...(await cluster.reportAt(moment)), observedAt: report.observedAt }).toEqual(report);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a Report in which no fact changed is not stored', async () => {
  const store = await sqliteStores.open();
  const cluster = scriptedHistory(store);
  for (let second = 0; second < 50; second++) cluster.show(second, structuredClone(well));
  await cluster.history.close();
  expect(await rowsIn(store, 'history_parts')).toHaveLength(1);
});

test('what the first release stored still opens', () => {
  const stored = JSON.parse(readFileSync(path.join(import.meta.dirname, 'format-1.json'), 'utf8'));
  const [checkpoint, changes] = [stored.checkpoint, stored.changes].map((text) => Buffer.from(text, 'base64'));
  const deltas = unpackChanges(changes).map(([, delta]) => delta);
  expect(rebuild(unpackCheckpoint(checkpoint), deltas)).toMatchObject(stored.report);
});

describe('gaps', () => {
  test('begin where a silent watch was last current, not where that was noticed', async () => {
    const cluster = scriptedHistory(await sqliteStores.open());
    cluster.show(0, well);
    cluster.passTo(100);
    cluster.goStale(60);
    cluster.show(200, broken);
    cluster.passTo(300);
    expect((await (await cluster.past()).timeline(3_600_000)).gaps).toEqual([{ from: isoAt(60), to: isoAt(200) }]);
    await expect(cluster.reportAt(80)).rejects.toMatchObject({
      status: 404,
      message: expect.stringMatching(/not watching/),
    });
    expect((await cluster.reportAt(250)).nodes[0].state).toBe('failed');
  });

  test('reach to the present while the cluster is stale', async () => {
    const cluster = scriptedHistory(await sqliteStores.open());
    cluster.show(0, well);
    cluster.goStale(10);
    cluster.passTo(12);
    expect((await (await cluster.past()).timeline(60_000)).gaps).toEqual([{ from: isoAt(10), to: isoAt(12) }]);
  });

  test('cover the time for which the machine slept', async () => {
    const cluster = scriptedHistory(await sqliteStores.open());
    cluster.show(0, well);
    cluster.passTo(10);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000 });
    onTestFinished(() => void vi.useRealTimers());
    cluster.passTo(610);
    cluster.passTo(620);
    expect((await (await cluster.past()).timeline(3_600_000)).gaps).toEqual([{ from: isoAt(10), to: isoAt(610) }]);
  });

  test('are told from the time before the history and from the future', async () => {
    const cluster = scriptedHistory(await sqliteStores.open());
    cluster.show(0, well);
    await expect(cluster.reportAt(-1)).rejects.toThrow(/no history from as early as/);
    await expect(cluster.reportAt(HOUR)).rejects.toThrow(/is in the future/);
  });
});

describe('after a restart', () => {
  async function restartedAt(second) {
    const store = await sqliteStores.open();
    const before = scriptedHistory(store);
    before.show(0, well);
    const last = before.show(20, broken);
    before.passTo(30);
    await before.history.close();
    const after = scriptedHistory(store);
    after.passTo(second);
    return { after, last };
  }

  test('the last Report is there for "since when", and the time between is a gap', async () => {
    const { after, last } = await restartedAt(90);
    expect(await after.history.lastReport('prod')).toEqual(last);
    after.show(90, broken);
    expect((await after.reportAt(5)).nodes[0].state).toBe('ready');
    expect((await (await after.past()).timeline(3_600_000)).gaps).toEqual([{ from: isoAt(30), to: isoAt(90) }]);
  });

  test('a Report from long ago says nothing of "since when"', async () => {
    const { after } = await restartedAt(5 * HOUR);
    expect(await after.history.lastReport('prod')).toBeUndefined();
  });
});

describe('retention', () => {
  test('drops what is older than the days to keep', async () => {
    const store = await sqliteStores.open();
    const cluster = scriptedHistory(store, { settings: { historyDays: 1 } });
    for (let hour = 0; hour <= 70; hour += 7) cluster.show(hour * HOUR, hour % 2 ? well : broken);
    await cluster.past();
    await cluster.history.maintain();
    const starts = (await rowsIn(store, 'history_segments')).map((row) => row.started_at);
    expect(Math.min(...starts)).toBe(Date.parse(isoAt(42 * HOUR)));
    expect((await cluster.reportAt(47 * HOUR)).nodes).toHaveLength(1);
    await expect(cluster.reportAt(45 * HOUR)).rejects.toThrow(/no history/);
  });

  test('keeps the file under the cap, by dropping the oldest', async () => {
    const location = await sqliteStores.location();
    const store = await sqliteStores.open(location);
    const cluster = scriptedHistory(store, { settings: { historyDays: 100, historyMaxMb: 1 } });
    const size = async () => {
      await store.use((db) => sql`pragma wal_checkpoint(truncate)`.execute(db));
      return statSync(path.join(location.dataDir, 'holdup.db')).size;
    };
    for (let round = 0; round < 50; round++) cluster.show(round * 7 * HOUR, bulky());
    await cluster.past();
    expect(await size()).toBeGreaterThan(2e6);
    await cluster.history.maintain();
    expect(await size()).toBeLessThan(1e6);
    await expect(cluster.reportAt(HOUR)).rejects.toThrow(/no history/);
    expect((await cluster.reportAt(45 * 7 * HOUR)).nodes).toHaveLength(1);
  });
});

describe('while the store is down', () => {
  async function onFlakyStore(pace) {
    const real = await sqliteStores.open();
    const store = {
      ...real,
      down: false,
      use: (work) => (store.down ? Promise.reject(new StoreError('down')) : real.use(work)),
    };
    const cluster = scriptedHistory(store, { pace: { ...PACE, flushMs: 10, beatMs: 20, ...pace } });
    cluster.show(0, well);
    await cluster.past();
    store.down = true;
    return { store, cluster };
  }
  const writable = (cluster, wanted) =>
    until(`writable is ${wanted}`, () => cluster.history.isWritable('prod') === wanted);

  test('changes wait, and are written once it is back', async () => {
    const { store, cluster } = await onFlakyStore({});
    cluster.show(10, broken);
    cluster.show(20, well);
    await writable(cluster, false);
    await expect(cluster.reportAt(10)).rejects.toThrow(StoreError);
    expect(await cluster.history.lastReport('prod')).toBeUndefined();
    store.down = false;
    await writable(cluster, true);
    expect((await cluster.reportAt(15)).nodes[0].state).toBe('failed');
    expect((await (await cluster.past()).timeline(60_000)).gaps).toEqual([]);
  });

  test('no more than a bounded amount waits, and what is given up is a gap', async () => {
    const { store, cluster } = await onFlakyStore({ maxWaitingBytes: 100_000 });
    await writable(cluster, false);
    for (let second = 1; second <= 10; second++) cluster.show(second, bulky());
    cluster.show(11, broken);
    await until('the waiting changes are given up', () => cluster.warnings.some((line) => line.includes('gap')));
    store.down = false;
    await writable(cluster, true);
    cluster.passTo(30);
    await expect(cluster.reportAt(5)).rejects.toThrow(/not watching/);
    expect((await cluster.reportAt(30)).nodes[0].state).toBe('failed');
  });
});

test.each(['recording', 'dump', 'repository'])('a %s leaves nothing in the store', async (origin) => {
  const store = await sqliteStores.open();
  const cluster = scriptedHistory(store, { origin });
  cluster.show(0, broken);
  if (origin === 'recording') expect((await cluster.reportAt(0)).nodes).toHaveLength(1);
  else await expect(cluster.reportAt(0)).rejects.toThrow(/has no history/);
  await cluster.history.maintain();
  await cluster.history.close();
  expect([...(await rowsIn(store, 'history_segments')), ...(await rowsIn(store, 'history_leases'))]).toEqual([]);
});

test('a Report of many chunks comes back whole, also as a response', async () => {
  const cluster = scriptedHistory(await sqliteStores.open());
  const chain = (length) => graphOf(Array.from({ length }, (_, index) => `n${index + 1} dependsOn n${index}`));
  const served = [cluster.show(0, chain(2000))];
  cluster.goStale(1);
  served.push(cluster.show(2, chain(2001)));
  for (const [index, report] of served.entries())
    expect(await pastReportResponse(await cluster.reportAt(2 * index), false).json()).toEqual(report);
});
