import type { Report } from '../report/report';
import { diffReports, type ReportDelta } from '../report/report-delta';
import type { PartRow, SegmentRow } from '../store/history-tables';
import type { Batch } from '../store/history-writes';
import { packChanges, packCheckpoint, type Change } from './parts';

// A segment ends once replaying it would cost about as much as reading its checkpoint.
const MIN_SEGMENT_WEIGHT = 3000;
const PART_WEIGHT = 4;
// Retention deletes whole segments, so even a quiet one must end.
const MAX_SEGMENT_MS = 6 * 3_600_000;
const ROW_OVERHEAD_BYTES = 150;

interface OpenSegment {
  readonly row: SegmentRow;
  report: Report;
  changedAt: number;
  changes: Change[];
  parts: number;
  weight: number;
}

/** About how many nodes a delta is as long as. */
function weightOf({ nodes = [], edges = [], causes }: ReportDelta): number {
  const ids = causes?.changed.reduce(
    (sum, cause) => sum + 40 + cause.blocks.length + cause.atRisk.length,
    causes.order.length,
  );
  return 1 + nodes.length + edges.length / 2 + (ids ?? 0) / 8;
}

/** Turns one cluster's Reports into rows, and holds them until they are written. */
export class Journal {
  private open?: OpenSegment;
  private lastEnd = -Infinity;
  private segments = new Set<SegmentRow>();
  private parts: PartRow[] = [];

  constructor(private readonly cluster: string) {}

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  get hasNews(): boolean {
    return this.parts.length > 0 || Boolean(this.open?.changes.length) || (!this.open && this.segments.size > 0);
  }

  /** Whether what waits belongs to a segment that the store already has. */
  get continuesStored(): boolean {
    return [...this.segments].some(
      (row) => !this.parts.some((part) => part.segment === row.started_at && part.part === 0),
    );
  }

  get waitingBytes(): number {
    return this.parts.reduce((sum, part) => sum + part.data.length + ROW_OVERHEAD_BYTES, 0);
  }

  /** The cluster was as `report` says at `time`. */
  record(report: Report, time: number): void {
    const { open } = this;
    if (!open) return this.begin(report, Math.max(time, this.lastEnd + 1));
    const at = Math.max(time, open.changedAt);
    const delta = diffReports(open.report, report);
    open.report = report;
    open.row.ended_at = Math.max(at, open.row.ended_at);
    this.segments.add(open.row);
    if (delta) {
      open.changes.push([at, delta]);
      open.changedAt = at;
      open.weight += weightOf(delta);
    }
    const age = at - open.row.started_at;
    if (age > MAX_SEGMENT_MS || (age > 0 && open.weight > Math.max(MIN_SEGMENT_WEIGHT, report.nodes.length / 2))) {
      this.end(at);
      this.begin(report, at);
    }
  }

  /** Nothing is known of the time after `at`, by default the last call of `record`. */
  end(at?: number): void {
    if (!this.open) return;
    this.seal();
    this.lastEnd = this.open.row.ended_at = Math.max(at ?? this.open.row.ended_at, this.open.changedAt);
    this.segments.add(this.open.row);
    this.open = undefined;
  }

  /** Compresses the changes in hand. */
  seal(): void {
    const first = this.open?.changes[0];
    if (!this.open || !first) return;
    this.addPart(this.open, first[0], packChanges(this.open.changes));
    this.open.changes = [];
    this.open.weight += PART_WEIGHT;
  }

  /** All that waits. It goes on waiting until `written` is called. */
  batch(): Batch & { written(): void } {
    this.seal();
    const copies = new Map([...this.segments].map((row) => [row, { ...row }]));
    const parts = new Set(this.parts);
    return {
      segments: [...copies.values()],
      parts: [...parts],
      written: () => {
        this.parts = this.parts.filter((part) => !parts.has(part));
        for (const [row, copy] of copies)
          if (row.ended_at === copy.ended_at && row.bytes === copy.bytes) this.segments.delete(row);
      },
    };
  }

  /** Gives up all that waits. The next Report begins a segment, after a gap. */
  discard(): void {
    this.lastEnd = this.open?.row.ended_at ?? this.lastEnd;
    this.open = undefined;
    this.segments = new Set();
    this.parts = [];
  }

  private begin(report: Report, at: number): void {
    const row = { cluster: this.cluster, started_at: at, ended_at: at, bytes: 0 };
    this.open = { row, report, changedAt: at, changes: [], parts: 0, weight: 0 };
    this.addPart(this.open, at, packCheckpoint(report));
  }

  private addPart(open: OpenSegment, firstAt: number, data: Buffer): void {
    this.parts.push({
      cluster: this.cluster,
      segment: open.row.started_at,
      part: open.parts++,
      first_at: firstAt,
      data,
    });
    open.row.bytes += data.length + ROW_OVERHEAD_BYTES;
    this.segments.add(open.row);
  }
}
