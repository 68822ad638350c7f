import type { PartRow, SegmentRow } from './history-tables';
import type { Database } from './store';

export interface LeaseRequest {
  readonly cluster: string;
  readonly holder: string;
  readonly expiresAt: number;
  /** Whether the lease may be taken from the one that has it. */
  mayTake(lease: { holder: string; expires_at: number }): boolean;
}

export interface Batch {
  readonly segments: readonly SegmentRow[];
  readonly parts: readonly PartRow[];
}

async function claim(db: Database, { cluster, holder, expiresAt, mayTake }: LeaseRequest): Promise<boolean> {
  const held = await db.selectFrom('history_leases').selectAll().where('cluster', '=', cluster).executeTakeFirst();
  if (held && held.holder !== holder && !mayTake(held)) return false;
  // Of two replicas that read the same lease, only the first finds it unchanged.
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('history_leases')
    .values({ cluster, holder, expires_at: expiresAt })
    .onConflict((conflict) =>
      conflict
        .column('cluster')
        .doUpdateSet({ holder, expires_at: expiresAt })
        .where('history_leases.holder', '=', held?.holder ?? holder)
        .where('history_leases.expires_at', '=', held?.expires_at ?? expiresAt),
    )
    .executeTakeFirstOrThrow();
  return Boolean(numInsertedOrUpdatedRows);
}

/** Renews the lease and writes the batch, or does neither. Writing a batch twice does no harm. */
export const writeUnderLease = (db: Database, lease: LeaseRequest, { segments, parts }: Batch): Promise<boolean> =>
  db.transaction().execute(async (transaction) => {
    if (!(await claim(transaction, lease))) return false;
    for (const segment of segments)
      await transaction
        .insertInto('history_segments')
        .values(segment)
        .onConflict((conflict) =>
          conflict.columns(['cluster', 'started_at']).doUpdateSet({ ended_at: segment.ended_at, bytes: segment.bytes }),
        )
        .execute();
    for (const part of parts)
      await transaction
        .insertInto('history_parts')
        .values(part)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    return true;
  });

export async function writeDigest(
  db: Database,
  row: { cluster: string; segment: number; version: number; data: Uint8Array },
): Promise<void> {
  const fresh = { version: row.version, data: row.data, bytes: row.data.length };
  await db
    .insertInto('history_digests')
    .values({ ...row, ...fresh })
    .onConflict((conflict) => conflict.columns(['cluster', 'segment']).doUpdateSet(fresh))
    .execute();
}
