import { constants, existsSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type Database from 'libsql';
import { at } from '../kube/fields';

/** As a data folder, gives a store that ends with the process. */
export const IN_MEMORY = ':memory:';

// Queries run on the event loop, so another process's write is waited for only briefly.
const BUSY_TIMEOUT_MS = 2000;

async function open(location: string, prepare: (database: Database.Database) => void): Promise<Database.Database> {
  // Loaded late: without its native module, all but the store still works.
  const { default: Libsql } = await import('libsql');
  const database = new Libsql(location, { timeout: BUSY_TIMEOUT_MS });
  try {
    prepare(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function forWriting(database: Database.Database): void {
  // Setting auto_vacuum writes to the file, and only has an effect on a new one.
  if (at(database.prepare('pragma page_count').get(), 'page_count') === 0)
    database.exec('pragma auto_vacuum = incremental');
  database.exec('pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on');
}

/** In a folder that is read-only, the links that are there still open. */
export async function openDatabase(dataDir: string): Promise<Database.Database> {
  if (dataDir === IN_MEMORY) return open(IN_MEMORY, forWriting);
  const file = join(dataDir, 'holdup.db');
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  try {
    await access(dataDir, constants.W_OK);
  } catch (error) {
    if (!existsSync(file)) throw error;
    // Without shared memory: libsql keeps that mapped after `close`, and mapped read-only it would refuse writes for good.
    const how = existsSync(`${file}-wal`) ? 'mode=ro&vfs=unix-none' : 'immutable=1';
    return open(`${pathToFileURL(file).href}?${how}`, (database) => database.exec('pragma locking_mode = exclusive'));
  }
  return open(file, forWriting);
}

/** libsql lets go of the file only when its statements are collected, so the write-ahead log is emptied into it by hand. */
export function closeDatabase(database: Database.Database): void {
  try {
    database.exec('pragma wal_checkpoint(truncate)');
  } catch {
    // Nothing is lost: the next start reads the log.
  }
  database.close();
}
