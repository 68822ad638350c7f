import { SqliteDialect, type SqliteDatabase } from 'kysely';
import type Database from 'libsql';
import { at, fields, text } from '../kube/fields';
import type { Backend } from './backend';
import { closeDatabase, openDatabase } from './sqlite-file';

const REASONS: readonly (readonly [RegExp, string])[] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, 'the disk is full'],
  [/^(SQLITE_READONLY|EROFS)/, 'it is read-only'],
  [/^(SQLITE_CANTOPEN|SQLITE_PERM|EACCES|EPERM)/, 'it is read-only, or Holdup is not allowed to write there'],
  [/^(ENOTDIR|EEXIST)/, 'it is not a folder'],
  [/^SQLITE_IOERR/, 'the disk refused a read or write, and may be full or read-only'],
  [/^SQLITE_(BUSY|LOCKED)/, 'another process keeps it locked'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'holdup.db is damaged; move it away to start afresh'],
];

function withBuffers(row: unknown): unknown {
  const entries = Object.entries(fields(row));
  return Object.fromEntries(
    entries.map(([key, cell]) => [key, cell instanceof ArrayBuffer ? Buffer.from(cell) : cell]),
  );
}

/** Makes libsql behave as pg does: blobs are Buffers, and a transaction holds its lock from the start. */
const adapt = (database: Database.Database): SqliteDatabase => ({
  close: () => closeDatabase(database),
  get inTransaction() {
    return database.inTransaction;
  },
  prepare(sql) {
    const statement = database.prepare(sql === 'begin' ? 'begin immediate' : sql);
    const all = (parameters: readonly unknown[]) => statement.all(parameters).map(withBuffers);
    return {
      // A pragma may take many steps, and `run` takes only the first, leaving the database locked.
      reader: statement.reader || sql.startsWith('pragma'),
      all,
      run: (parameters) => statement.run(parameters),
      iterate: (parameters) => all(parameters).values(),
    };
  },
});

export const sqliteBackend = (dataDir: string): Backend => ({
  name: 'sqlite',
  place: `the data folder ${dataDir}`,

  async connect() {
    return new SqliteDialect({ database: adapt(await openDatabase(dataDir)) });
  },

  // `begin immediate` has taken the lock already.
  lockSchema: async () => {},

  explain(error) {
    const cannotOpen = text(at(error, 'message')).startsWith('ConnectionFailed');
    const code = cannotOpen ? 'SQLITE_CANTOPEN' : text(at(error, 'code'));
    return REASONS.find(([pattern]) => pattern.test(code))?.[1];
  },
});
