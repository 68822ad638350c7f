import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { openStore, type Store, type StoreOptions } from '@/lib/store/store';
import { hasPostgres, startPostgres, type Postgres } from './postgres';

/** Call these inside a test: what they make is cleaned up when it ends. */
export interface Stores {
  readonly dialect: Store['dialect'];
  /** Where a new, empty store would be. */
  location(): Promise<StoreOptions>;
  /** A new store or, given a location, another replica's handle on that one. */
  open(location?: StoreOptions): Promise<Store>;
}

export async function scratchDataDir(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'holdup-data-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

const storesAt = (dialect: Store['dialect'], location: Stores['location']): Stores => ({
  dialect,
  location,
  async open(given) {
    const store = openStore(given ?? (await location()));
    onTestFinished(() => store.close());
    return store;
  },
});

/** SQLite alone needs no server, so it serves unit tests too. */
export const sqliteStores = storesAt('sqlite', async () => ({ dataDir: await scratchDataDir() }));

export function describeOnPostgres(name: string, suite: (stores: Stores, server: () => Postgres) => void): void {
  describe.skipIf(!hasPostgres())(`${name} on PostgreSQL`, () => {
    let server: Postgres;
    beforeAll(async () => void (server = await startPostgres()));
    afterAll(() => server?.close());
    const location = async () => ({ dataDir: await scratchDataDir(), databaseUrl: await server.createDatabase() });
    suite(storesAt('postgres', location), () => server);
  });
}

export function describeOnBothDatabases(name: string, suite: (stores: Stores) => void): void {
  describe(`${name} on SQLite`, () => suite(sqliteStores));
  describeOnPostgres(name, suite);
}
