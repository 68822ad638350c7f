import { PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { at, text } from '../kube/fields';
import type { Backend } from './backend';

const SCHEMA_LOCK = 0x686f6c64;
const CONNECT_TIMEOUT_MS = 5_000;
const QUERY_TIMEOUT_MS = 30_000;

// SQLSTATE classes: connection, sign-in, no such database, resources, shutdown, I/O; then read-only and no privilege.
const UNUSABLE = /^(08|28|3D|53|57|58|25006|42501)/;
const NETWORK = /^(E[A-Z_]+|.*CERT.*)$/;
const LOST = /connection (terminated|error)|timeout|not queryable/i;

function addressOf(url: string): string {
  const parsed = URL.parse(url);
  return parsed?.host ? ` at ${parsed.host}${parsed.pathname}` : '';
}

export const postgresBackend = (url: string): Backend => ({
  name: 'postgres',
  place: `PostgreSQL${addressOf(url)}`,

  async connect() {
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    types.setTypeParser(pg.types.builtins.NUMERIC, Number);
    const pool = new pg.Pool({
      connectionString: url,
      application_name: 'holdup',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      keepAlive: true,
      allowExitOnIdle: true,
      types,
    });
    // A connection that breaks between queries would end the process. The next query reports it instead.
    pool.on('error', () => {});
    pool.on('connect', (client) => client.on('error', () => {}));
    return new PostgresDialect({ pool });
  },

  async lockSchema(transaction) {
    await sql`select pg_advisory_xact_lock(${sql.lit(SCHEMA_LOCK)})`.execute(transaction);
  },

  explain(error) {
    const code = text(at(error, 'code'));
    const message = text(at(error, 'message'));
    if (error instanceof pg.DatabaseError) return UNUSABLE.test(code) ? message : undefined;
    return NETWORK.test(code) || LOST.test(message) ? `it cannot be reached (${code || message})` : undefined;
  },
});
