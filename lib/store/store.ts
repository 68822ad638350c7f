import { Kysely } from 'kysely';
import { messageOf } from '@/lib/common/user-error';
import type { Backend } from './backend';
import { migrate } from './migrate';
import { postgresBackend } from './postgres';
import { MIGRATIONS, type Tables } from './schema';
import { sqliteBackend } from './sqlite';
import { isStoreError, StoreError } from './store-error';

export type Database = Kysely<Tables>;

export interface Store {
  readonly dialect: Backend['name'];
  /** Opens and migrates the database if need be. Rejects with a `StoreError` while it cannot be used. */
  use<Result>(work: (db: Database) => Promise<Result>): Promise<Result>;
  /** Waits for the work in hand. */
  close(): Promise<void>;
}

export interface StoreOptions {
  readonly dataDir: string;
  readonly databaseUrl?: string;
}

interface Handle {
  readonly db: Promise<Database>;
  readonly work: Set<Promise<unknown>>;
}

/** Touches nothing until first used, and opens afresh after a fault, so that the store recovers when its disk or server does. */
export function openStore({ dataDir, databaseUrl }: StoreOptions, migrations = MIGRATIONS): Store {
  const backend = databaseUrl ? postgresBackend(databaseUrl) : sqliteBackend(dataDir);
  const unusable = (reason: string, cause?: unknown) =>
    new StoreError(`Holdup cannot use ${backend.place}: ${reason}.`, { cause });
  let current: Handle | undefined;
  let closed = false;

  async function connect(): Promise<Database> {
    let db: Kysely<unknown> | undefined;
    try {
      db = new Kysely({ dialect: await backend.connect() });
      await migrate(db, migrations, backend);
      return db as Database;
    } catch (error) {
      await db?.destroy();
      if (isStoreError(error)) throw error;
      throw unusable(backend.explain(error) ?? messageOf(error), error);
    }
  }

  async function retire(handle: Handle | undefined): Promise<void> {
    if (!handle || handle !== current) return;
    current = undefined;
    await Promise.allSettled(handle.work);
    await handle.db.then((db) => db.destroy()).catch(() => {});
  }

  return {
    dialect: backend.name,

    async use(work) {
      if (closed) throw unusable('Holdup is shutting down');
      const handle = (current ??= { db: connect(), work: new Set() });
      const running = handle.db.then(work);
      handle.work.add(running);
      try {
        return await running;
      } catch (error) {
        const reason = isStoreError(error) ? undefined : backend.explain(error);
        if (reason || isStoreError(error)) void retire(handle);
        throw reason ? unusable(reason, error) : error;
      } finally {
        handle.work.delete(running);
      }
    },

    async close() {
      closed = true;
      await retire(current);
    },
  };
}
