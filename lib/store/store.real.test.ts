import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { POSTGRES_PASSWORD } from '@/test/support/postgres';
import { describeOnBothDatabases, describeOnPostgres } from '@/test/support/stores';
import { pack, unpack } from './packed';
import { MIGRATIONS } from './schema';
import { isStoreError } from './store-error';
import { openStore } from './store';

const link = (id) => ({
  id,
  token_hash: `hash of ${id}`,
  mode: 'frozen',
  cluster: 'production',
  title: "Größe '); drop table links; --",
  note: '',
  maker: '',
  scope: '{}',
  created_at: 1_800_000_000_123,
  expires_at: 1_900_000_000_456,
});
const add = (store, id) => store.use((db) => db.insertInto('links').values(link(id)).execute());
const links = (store) => store.use((db) => db.selectFrom('links').selectAll().orderBy('id').execute());
const table = (name) => (db) => db.schema.createTable(name).addColumn('id', 'text').execute();

function laterRelease(location, ...steps) {
  const store = openStore(location, { ...MIGRATIONS, links: [...MIGRATIONS.links, ...steps] });
  onTestFinished(() => store.close());
  return store;
}

describeOnBothDatabases('the store', ({ open, location }) => {
  it('gives back text, times, counts and bytes as they were written', async () => {
    const store = await open();
    await add(store, 'a');
    await store.use(async (db) => {
      await db
        .insertInto('frozen_views')
        .values({ link_id: 'a', view: pack({ nodes: ['é'] }) })
        .execute();
      const { view } = await db.selectFrom('frozen_views').select('view').executeTakeFirstOrThrow();
      expect(unpack(view)).toEqual({ nodes: ['é'] });
      const totals = db.selectFrom('links').select(({ fn }) => [fn.countAll().as('n'), fn.sum('created_at').as('sum')]);
      expect(await totals.execute()).toEqual([{ n: 1, sum: link('a').created_at }]);
    });
    expect(await links(store)).toEqual([link('a')]);
  });

  it('lets replicas start at once on an empty database', async () => {
    const shared = await location();
    const replicas = await Promise.all(['a', 'b', 'c', 'd', 'e'].map(() => open(shared)));
    await Promise.all(replicas.map((store, index) => add(store, `link-${index}`)));
    expect(await links(replicas[0])).toHaveLength(5);
  });

  it('keeps its rows through an upgrade, after which the older release refuses it', async () => {
    const shared = await location();
    await add(await open(shared), 'a');
    expect(await links(laterRelease(shared, table('more')))).toEqual([link('a')]);
    await expect(links(await open(shared))).rejects.toThrow(/written by a newer release of Holdup\. Upgrade/);
  });

  it('leaves nothing of a migration that fails half way', async () => {
    const shared = await location();
    await add(await open(shared), 'a');
    const failing = laterRelease(shared, table('more'), (db) => sql`select * from absent`.execute(db));
    await expect(links(failing)).rejects.toThrow(/Holdup cannot use .*absent/);
    expect(await links(await open(shared))).toHaveLength(1);
    expect(await links(laterRelease(shared, table('more')))).toHaveLength(1);
  });

  it("does not blame the database for a query's own fault", async () => {
    const store = await open();
    await add(store, 'a');
    expect(isStoreError(await add(store, 'a').catch((error) => error))).toBe(false);
    expect(await links(store)).toHaveLength(1);
  });

  it('finishes the work in hand before it closes', async () => {
    const shared = await location();
    const store = await open(shared);
    await Promise.all([add(store, 'a'), store.close()]);
    expect(await links(await open(shared))).toHaveLength(1);
    await expect(links(store)).rejects.toThrow('shutting down');
  });
});

describeOnPostgres('an outage', ({ open, location }, server) => {
  it('fails clearly, without the password, and recovers', async () => {
    const shared = await location();
    const [running, starting] = [await open(shared), await open(shared)];
    await add(running, 'a');
    await server().stop();
    for (const store of [running, starting]) {
      const error = await add(store, 'b').catch((error) => error);
      expect(isStoreError(error)).toBe(true);
      expect(error.message).toMatch(/^Holdup cannot use PostgreSQL at 127\.0\.0\.1:\d+\/test_1: /);
      expect(error.message).not.toContain(POSTGRES_PASSWORD);
    }
    await server().start();
    await add(starting, 'c');
    expect((await links(running)).map(({ id }) => id)).toEqual(['a', 'c']);
  });
});
