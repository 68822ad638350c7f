import { sql } from 'kysely';
import type { Store } from './store';

// Pages are never full, and indexes take room too.
const USABLE_SHARE = 0.8;
// A segment that grew this lately is still being written.
const OPEN_MS = 60_000;

/** Deletes whole segments, oldest first and across all clusters, until the rest is young and small enough. */
export const pruneHistory = (
  store: Store,
  limits: { maxAgeMs: number; maxBytes: number },
  now: number,
): Promise<void> =>
  store.use(async (db) => {
    const newestFirst = await db
      .selectFrom('history_segments as segment')
      .leftJoin('history_digests as digest', (join) =>
        join.onRef('digest.cluster', '=', 'segment.cluster').onRef('digest.segment', '=', 'segment.started_at'),
      )
      .select(['segment.cluster', 'started_at', 'ended_at', 'segment.bytes', 'digest.bytes as digestBytes'])
      .orderBy('ended_at', 'desc')
      .orderBy('started_at', 'desc')
      .execute();

    const seen = new Set<string>();
    let total = 0;
    let deleted = false;
    for (const { cluster, started_at, ended_at, bytes, digestBytes } of newestFirst) {
      const open = !seen.has(cluster) && ended_at > now - OPEN_MS;
      seen.add(cluster);
      total += bytes + (digestBytes ?? 0);
      if (open || (ended_at >= now - limits.maxAgeMs && total <= limits.maxBytes * USABLE_SHARE)) continue;
      await db
        .deleteFrom('history_segments')
        .where('cluster', '=', cluster)
        .where('started_at', '=', started_at)
        .execute();
      deleted = true;
    }
    if (deleted && store.dialect === 'sqlite') await sql`pragma incremental_vacuum`.execute(db);
  });
