import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../common/user-error';
import { storeSettings } from '../store/settings';
import { defineCommand } from './command';

export const backupCommand = defineCommand({
  usage: 'backup <file>',
  describe: 'write a consistent copy of the SQLite store, even while the server runs',
  settings: storeSettings,
  readsNothing: true,

  async run({ values, args: [file = ''], terminal }) {
    if (values.databaseUrl) throw new UserError('The store is in PostgreSQL.', 'Back it up with pg_dump.');
    if (existsSync(file)) throw new UserError(`${file} already exists.`, 'Name a new file.');
    const [{ withExistingStore }, { sql }] = await Promise.all([import('./existing-store'), import('kysely')]);
    await withExistingStore(values, async (store) => {
      try {
        // It holds the history of every namespace, so it is for its owner alone.
        await writeFile(file, '', { mode: 0o600 });
        await store.use((db) => sql`vacuum into ${path.resolve(file)}`.execute(db));
      } catch (error) {
        await rm(file, { force: true }).catch(() => {});
        throw new UserError(`Cannot write ${file}: ${messageOf(error)}`);
      }
    });
    terminal.warn(
      `Wrote ${file}. To restore it, stop Holdup and make it the only file in the data folder, as holdup.db.`,
    );
    return 0;
  },
});
