import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { Report } from '../report/report';
import { readDigest, readParts, readSegments } from '../store/history-reads';
import { writeDigest } from '../store/history-writes';
import { pack, unpack } from '../store/packed';
import type { Store } from '../store/store';
import { DIGEST_VERSION, type Digest } from './digest/digest';
import { Digester } from './digest/digester';
import { HistoryError } from './history-error';
import { unpackChanges, unpackCheckpoint } from './parts';
import { rebuild } from './rebuild';

export interface Segment {
  readonly start: number;
  readonly end: number;
  readonly bytes: number;
  /** A later one exists, so it will not change again. */
  readonly closed: boolean;
}

// A rebuilt Report of a large cluster takes tens of megabytes, so all clusters and viewers take turns.
const inTurn = pLimit(1);

const pruned = () => new HistoryError(404, 'That moment is now older than the history that Holdup keeps.');

/** Reads what is stored of one cluster. Unscoped. */
export class Archive {
  private readonly growing = new LRUCache<number, { digester: Digester; next: number }>({
    max: 1,
    ttl: 120_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(
    private readonly store: Store,
    private readonly cluster: string,
  ) {}

  /** Oldest first, and without overlap, which replicas with different clocks could otherwise leave. */
  async segments(): Promise<Segment[]> {
    const rows = await this.store.use((db) => readSegments(db, this.cluster));
    return rows.map(({ start, end, bytes }, index) => {
      const next = rows[index + 1];
      return { start, end: Math.min(end, next?.start ?? end), bytes, closed: next !== undefined };
    });
  }

  reportAt(segment: Segment, until: number): Promise<Report> {
    return inTurn(async () => {
      const [checkpoint, ...parts] = await this.store.use((db) =>
        readParts(db, this.cluster, segment.start, { until }),
      );
      if (!checkpoint) throw pruned();
      function* deltas() {
        for (const { data } of parts) for (const [at, delta] of unpackChanges(data)) if (at <= until) yield delta;
      }
      return rebuild(unpackCheckpoint(checkpoint.data), deltas());
    });
  }

  /** The digest of a segment that is not closed shares parts with the next one asked for: read it at once. */
  digest(segment: Segment): Promise<Digest> {
    return inTurn(async () => {
      await breathe();
      if (!segment.closed) return this.workOut(segment);
      const stored = await this.storedDigest(segment);
      return stored ? unpack<Digest>(stored.data) : this.workOutAndStore(segment);
    });
  }

  /** Spares the first viewer the work. */
  prepareDigest(segment: Segment): Promise<void> {
    return inTurn(async () => void ((await this.storedDigest(segment)) ?? (await this.workOutAndStore(segment))));
  }

  private storedDigest({ start }: Segment) {
    return this.store.use((db) => readDigest(db, this.cluster, start, DIGEST_VERSION));
  }

  private async workOutAndStore(segment: Segment): Promise<Digest> {
    const digest = await this.workOut(segment);
    const row = { cluster: this.cluster, segment: segment.start, version: DIGEST_VERSION, data: pack(digest) };
    // A full disk must not stop a read. The digest is then worked out again next time.
    await this.store.use((db) => writeDigest(db, row)).catch(() => {});
    return digest;
  }

  private async workOut({ start, closed }: Segment): Promise<Digest> {
    let { digester, next = 0 } = this.growing.get(start) ?? {};
    for (const { part, data } of await this.store.use((db) => readParts(db, this.cluster, start, { from: next }))) {
      if (digester) for (const [at, delta] of unpackChanges(data)) digester.take(at, delta);
      else digester = new Digester(start, unpackCheckpoint(data));
      next = part + 1;
    }
    if (!digester) throw pruned();
    if (closed) this.growing.delete(start);
    else this.growing.set(start, { digester, next });
    return digester.digest();
  }
}
