import type { Connection } from '@/lib/api/connection';

/** How a connection reads once Holdup itself is out of reach. */
export function cutOff(connection: Connection, heardAt: number, problem: Connection['problem']): Connection {
  if (connection.state === 'fixed') return connection;
  if (connection.state === 'live') return { state: 'stale', since: new Date(heardAt).toISOString(), problem };
  if (!problem) return connection;
  return { ...connection, state: connection.state === 'stale' ? 'stale' : 'failed', problem };
}
