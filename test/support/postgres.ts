import { execFile } from 'node:child_process';
import { chown, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { freePort } from './free-port';
import { startDaemon, type Daemon } from './kube/daemon';
import { hasTools, toolPath } from './tools';

export interface Postgres {
  /** Makes an empty database and gives its URL. */
  createDatabase(): Promise<string>;
  stop(): Promise<void>;
  /** On the same port, with the same data. */
  start(): Promise<void>;
  /** Stops it and deletes its data. */
  close(): Promise<void>;
}

const NOBODY = 65534;
export const POSTGRES_PASSWORD = 'test-password';

export const hasPostgres = () => hasTools('postgres', 'initdb');

/** A real server on loopback. PostgreSQL refuses to run as root, so under root it runs as nobody. */
export async function startPostgres(): Promise<Postgres> {
  const folder = await mkdtemp(join(tmpdir(), 'holdup-postgres-'));
  const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (account) await chown(folder, account.uid, account.gid);
  const options = { cwd: folder, ...account };
  const init = ['-D', folder, '-U', 'holdup', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  await promisify(execFile)(toolPath('initdb'), init, options);

  const port = await freePort();
  const urlOf = (database: string) => `postgres://holdup:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${database}`;
  let server: Daemon | undefined;
  let databases = 0;

  async function query(statement: string) {
    const client = new pg.Client(urlOf('postgres')).on('error', () => {});
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }

  async function start() {
    const flags = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-c', 'fsync=off'];
    server ??= await startDaemon('postgres', flags, () => query('select 1').then(() => true), options);
  }

  async function stop() {
    await server?.kill('SIGINT');
    server = undefined;
  }

  await start();
  return {
    start,
    stop,
    async createDatabase() {
      const name = `test_${++databases}`;
      await query(`create database ${name}`);
      return urlOf(name);
    },
    async close() {
      await stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
