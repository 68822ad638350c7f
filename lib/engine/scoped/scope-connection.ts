import type { Connection } from '../../api/connection';
import type { Scope } from '../../report/scope/scope';

const PROBLEM = { message: 'Holdup cannot read the cluster just now.', hint: 'It keeps trying, and its log says why.' };

/** A problem names the API server and may quote a credential plugin, which is for those who may read everything. */
export function scopeConnection(connection: Connection, { rights, bearer }: Scope): Connection {
  if (!connection.problem || ((rights === 'all' || rights['*']) && !bearer)) return connection;
  return { ...connection, problem: PROBLEM };
}
