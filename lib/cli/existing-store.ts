import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../common/user-error';
import { openStore, type Store, type StoreOptions } from '../store/store';
import { isStoreError } from '../store/store-error';

/** A mistyped folder must not pass for a store with nothing in it. */
export async function withExistingStore<Result>(
  options: StoreOptions,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  if (!options.databaseUrl && !existsSync(path.join(options.dataDir, 'holdup.db')))
    throw new UserError(
      `There is no holdup.db in ${options.dataDir}.`,
      "Give the server's --data-dir or --database-url.",
    );
  const store = openStore(options);
  try {
    return await work(store);
  } catch (error) {
    throw isStoreError(error) ? new UserError(error.message) : error;
  } finally {
    await store.close();
  }
}
