import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { scratchDataDir, sqliteStores } from '@/test/support/stores';
import { defaultDataDir } from './settings';

const count = (store) => store.use((db) => db.selectFrom('links').selectAll().execute());

it('says that the disk is full, also from inside a transaction', async () => {
  const store = await sqliteStores.open();
  const fill = store.use(async (db) => {
    await sql`pragma max_page_count = 1`.execute(db);
    await db.transaction().execute((each) => sql`create table big as select zeroblob(1000000)`.execute(each));
  });
  await expect(fill).rejects.toThrow(/: the disk is full\.$/);
  expect(await count(store)).toEqual([]);
});

it('names a damaged file and leaves it alone', async () => {
  const dataDir = await scratchDataDir();
  const rubbish = 'not a database '.repeat(100);
  await writeFile(join(dataDir, 'holdup.db'), rubbish);
  await expect(count(await sqliteStores.open({ dataDir }))).rejects.toThrow('holdup.db is damaged');
  expect(await readFile(join(dataDir, 'holdup.db'), 'utf8')).toBe(rubbish);
});

it('says when the data folder is a file', async () => {
  const dataDir = join(await scratchDataDir(), 'file');
  await writeFile(dataDir, '');
  await expect(count(await sqliteStores.open({ dataDir }))).rejects.toThrow('it is not a folder');
});

it('lets several processes migrate one new file at once', async () => {
  const dataDir = await scratchDataDir();
  const script = `
    import { openStore } from './lib/store/store.ts';
    await import('libsql');
    await new Promise((resolve) => setTimeout(resolve, 1000 - (Date.now() % 1000)));
    const store = openStore({ dataDir: process.argv[1] });
    console.log(JSON.stringify(await store.use((db) => db.selectFrom('links').selectAll().execute())));`;
  const run = () =>
    promisify(execFile)(process.execPath, ['--import=tsx', '--input-type=module', '-e', script, dataDir]);
  expect((await Promise.all([run(), run(), run()])).map(({ stdout }) => stdout.trim())).toEqual(['[]', '[]', '[]']);
});

it.each([
  [{}, 'linux', '/home/ana/.local/share/holdup'],
  [{ XDG_DATA_HOME: '/data' }, 'linux', '/data/holdup'],
  [{ XDG_DATA_HOME: 'relative' }, 'linux', '/home/ana/.local/share/holdup'],
  [{}, 'darwin', '/home/ana/Library/Application Support/holdup'],
])("keeps its data in the user's folder, given %j on %s", (env, platform, folder) => {
  expect(defaultDataDir(env, platform, '/home/ana')).toBe(folder);
});
