import type { Database } from './store';

/** Oldest first. */
export const readSegments = (db: Database, cluster: string) =>
  db
    .selectFrom('history_segments')
    .select(['started_at as start', 'ended_at as end', 'bytes'])
    .where('cluster', '=', cluster)
    .orderBy('started_at')
    .execute();

/** In order, from the part numbered `from`, leaving out those that begin after `until`. */
export const readParts = (
  db: Database,
  cluster: string,
  segment: number,
  { from = 0, until = Number.MAX_SAFE_INTEGER },
) =>
  db
    .selectFrom('history_parts')
    .select(['part', 'data'])
    .where('cluster', '=', cluster)
    .where('segment', '=', segment)
    .where('part', '>=', from)
    .where('first_at', '<=', until)
    .orderBy('part')
    .execute();

export const readDigest = (db: Database, cluster: string, segment: number, version: number) =>
  db
    .selectFrom('history_digests')
    .select('data')
    .where('cluster', '=', cluster)
    .where('segment', '=', segment)
    .where('version', '=', version)
    .executeTakeFirst();
