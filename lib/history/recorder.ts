import type { Logger } from 'pino';
import type { ClusterSession } from '../engine/session/cluster-session';
import type { Report } from '../report/report';
import { writeUnderLease } from '../store/history-writes';
import type { Store } from '../store/store';
import { Journal } from './journal';
import { isGone, newHolder } from './lease-holder';
import type { Pace } from './pace';

// Timers that stood still this long mean that the machine slept, whatever the connection claims.
const SLEEP_MS = 30_000;

export const nowOf = (session: ClusterSession): number => Date.parse(session.clock().now);

/** Writes one cluster's history while it holds that cluster's lease, and stands by while another replica does. */
export class Recorder {
  private readonly journal: Journal;
  private readonly holder = newHolder();
  private readonly timer: NodeJS.Timeout;
  private readonly unsubscribe: () => void;
  private seen?: Report;
  private standingBy = false;
  private writing?: Promise<void>;
  private triedAt = 0;
  private failedAt = -Infinity;
  private failing = false;
  private closed = false;
  private awakeAt = Date.now();

  constructor(
    private readonly session: ClusterSession,
    private readonly store: Store,
    private readonly log: Logger,
    private readonly pace: Pace,
  ) {
    this.journal = new Journal(session.name);
    this.unsubscribe = session.subscribe(() => this.observe());
    this.timer = setInterval(() => this.tick(), pace.flushMs).unref();
    this.observe();
  }

  /** Whether this replica is writing the present, so that the last segment reaches to now. */
  get isRecording(): boolean {
    return this.journal.isOpen && !this.failing;
  }

  get isFailing(): boolean {
    return this.failing;
  }

  /** Resolves once all that was observed has been offered to the store. Never rejects. */
  async flush(): Promise<void> {
    await this.writing;
    if (!this.standingBy && this.journal.hasNews) await this.write(this.pace.leaseMs);
  }

  /** Writes the rest, and frees the lease for another replica. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    this.unsubscribe();
    this.journal.end(nowOf(this.session));
    while (this.writing) await this.writing;
    if (!this.standingBy && this.journal.hasNews) await this.write(-this.pace.leaseMs);
  }

  private observe(): void {
    // A write that ends after `close` must not open another segment.
    if (this.closed) return;
    this.noticeSleep();
    const report = this.session.report();
    const { state, since } = this.session.connection();
    const isNew = report !== this.seen;
    this.seen = report;
    if (this.standingBy) return;
    if (!report || state !== 'live') return this.journal.end(Date.parse(since));
    // A Report is filed under its own time, so that asking for its `observedAt` gives it back.
    const at = isNew ? Date.parse(report.observedAt) : nowOf(this.session);
    this.journal.record(report, this.journal.isOpen ? at : Math.max(at, Date.parse(since)));
  }

  private noticeSleep(): void {
    if (Date.now() - this.awakeAt > SLEEP_MS) this.journal.end();
    this.awakeAt = Date.now();
  }

  private tick(): void {
    this.noticeSleep();
    this.journal.seal();
    if (this.failing || this.writing) this.shedIfFull();
    const due = Date.now() - this.triedAt >= this.pace.beatMs;
    // A replica that cannot see the cluster lets its lease run out.
    const wanted = this.journal.hasNews || this.session.connection().state === 'live';
    if (wanted && (due || (this.journal.hasNews && !this.failing))) void this.write(this.pace.leaseMs);
  }

  private shedIfFull(): void {
    if (this.journal.waitingBytes <= this.pace.maxWaitingBytes) return;
    this.log.warn(
      { cluster: this.session.name },
      'The store has been unavailable for too long: history will show a gap',
    );
    this.journal.discard();
  }

  private write(leaseMs: number): Promise<void> {
    return (this.writing ??= this.attempt(leaseMs).finally(() => (this.writing = undefined)));
  }

  private async attempt(leaseMs: number): Promise<void> {
    const cluster = this.session.name;
    const now = (this.triedAt = Date.now());
    if (leaseMs > 0) this.observe();
    const batch = this.journal.batch();
    // After an outage every lease has run out. Its holder gets time to come back with what it has kept.
    const patient = this.standingBy && now - this.failedAt < this.pace.leaseMs;
    // A segment cannot go on once another replica has written after it.
    const free = !patient && !this.journal.continuesStored;
    const mayTake = (lease: { holder: string; expires_at: number }) =>
      free && (lease.expires_at < now || isGone(lease.holder));
    try {
      const claim = { cluster, holder: this.holder, expiresAt: now + leaseMs, mayTake };
      this.standingBy = !(await this.store.use((db) => writeUnderLease(db, claim, batch)));
      if (this.standingBy) this.journal.discard();
      else batch.written();
      if (this.failing) this.log.info({ cluster }, 'History is being written again');
      this.failing = false;
      if (leaseMs > 0 && !this.journal.isOpen) this.observe();
    } catch (error) {
      if (!this.failing) this.log.warn({ cluster, reason: String(error) }, 'History cannot be written just now');
      this.failing = true;
      this.failedAt = Date.now();
    }
  }
}
