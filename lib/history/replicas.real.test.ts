import { expect, test } from 'vitest';
import { isoAt, scriptedHistory } from '@/test/support/history';
import { reportNode, reportOf } from '@/test/support/reports';
import { describeOnBothDatabases, describeOnPostgres } from '@/test/support/stores';
import { until } from '@/test/support/until';
import { StoreError } from '../store/store-error';
import { PACE } from './pace';

const pace = { ...PACE, flushMs: 20, beatMs: 50, leaseMs: 600_000 };
const stateIs = (state) => reportOf([reportNode('apps', { state })]);
const rowsIn = (store, table) => store.use((db) => db.selectFrom(table).selectAll().execute());
const stateAt = async (replica, second) => (await replica.reportAt(second)).nodes[0].state;

describeOnBothDatabases('history with two replicas', (stores) => {
  async function replicas() {
    const location = await stores.location();
    const [real, store] = [await stores.open(location), await stores.open(location)];
    const link = {
      ...real,
      cut: false,
      use: (work) => (link.cut ? Promise.reject(new StoreError('cut')) : real.use(work)),
    };
    const first = scriptedHistory(link, { pace });
    first.show(0, stateIs('ready'));
    // It holds the lease before the second can ask for it.
    await first.past();
    const second = scriptedHistory(store, { pace });
    second.show(0, stateIs('ready'));
    await second.past();
    const showBoth = async (at, state) => {
      for (const replica of [first, second]) {
        replica.show(at, stateIs(state));
        await replica.past().catch(() => {});
      }
    };
    await showBoth(10, 'failed');
    return { first, second, store, link, showBoth };
  }
  const takenOver = (store, beforeEachLook = async () => {}) =>
    until('the other replica writes', async () => {
      await beforeEachLook();
      return (await rowsIn(store, 'history_segments')).length === 2;
    });

  test('is written once, and read by both', async () => {
    const { first, second, store } = await replicas();
    expect(await rowsIn(store, 'history_parts')).toHaveLength(2);
    for (const replica of [first, second])
      expect([await stateAt(replica, 5), await stateAt(replica, 10)]).toEqual(['ready', 'failed']);
  });

  test('passes to the other when one shuts down', async () => {
    const { first, second, store } = await replicas();
    second.passTo(12);
    await first.history.close();
    await takenOver(store);
    second.show(20, stateIs('blocked'));
    expect([await stateAt(second, 5), await stateAt(second, 20)]).toEqual(['ready', 'blocked']);
    expect((await (await second.past()).timeline(60_000)).gaps).toEqual([{ from: isoAt(10), to: isoAt(12) }]);
  });

  test('passes on when a lease runs out, and its old holder then writes no more', async () => {
    const { first, second, store, link, showBoth } = await replicas();
    link.cut = true;
    await showBoth(20, 'blocked');
    const [{ holder }] = await rowsIn(store, 'history_leases');
    // Each time anew, since a renewal may have been on its way when the link was cut.
    await takenOver(store, () =>
      store.use((db) =>
        db
          .updateTable('history_leases')
          .set({ expires_at: Date.now() - 1 })
          .where('holder', '=', holder)
          .execute(),
      ),
    );
    await showBoth(30, 'ready');
    link.cut = false;
    await until('the first replica is back', () => first.history.isWritable('prod'));
    await showBoth(40, 'failed');
    const parts = await rowsIn(store, 'history_parts');
    expect(parts.filter(({ segment }) => segment === Date.parse(isoAt(0)))).toHaveLength(2);
    expect(parts).toHaveLength(5);
    expect([await stateAt(first, 35), await stateAt(second, 40)]).toEqual(['ready', 'failed']);
  });

  test('is digested, read back and pruned', async () => {
    const store = await stores.open();
    const cluster = scriptedHistory(store, { settings: { historyDays: 1 } });
    for (let hour = 0; hour <= 42; hour += 7) cluster.show(hour * 3600, stateIs(hour % 2 ? 'failed' : 'ready'));
    await cluster.past();
    await cluster.history.maintain();
    const left = await Promise.all(
      ['history_segments', 'history_digests', 'history_parts'].map((table) => rowsIn(store, table)),
    );
    expect(left.map((rows) => rows.length)).toEqual([5, 4, 9]);
    const { buckets } = await (await cluster.past()).timeline(86_400_000);
    expect([buckets[0].failed, buckets[40].failed]).toEqual([0, 1]);
  });
});

describeOnPostgres('history', (stores, server) => {
  test('loses nothing while the server is stopped and started', async () => {
    const cluster = scriptedHistory(await stores.open(), { pace });
    cluster.show(0, stateIs('ready'));
    await cluster.past();
    await server().stop();
    cluster.show(10, stateIs('failed'));
    cluster.show(20, stateIs('ready'));
    await until('the outage is noticed', () => !cluster.history.isWritable('prod'));
    await server().start();
    await until('history is written again', () => cluster.history.isWritable('prod'));
    expect(await stateAt(cluster, 15)).toBe('failed');
    expect((await (await cluster.past()).timeline(60_000)).gaps).toEqual([]);
  });
});
