import type { Report } from '../../report/report';
import { diffReports, type ReportDelta } from '../../report/report-delta';

/** Is given the delta that leads from `before` to the new Report, or nothing when scoping has failed. */
export type Follower = (delta?: ReportDelta, before?: Report) => void;

/** One cluster through one scope. Scoping and diffing happen here once, for all who share that scope. */
export class ScopedReport {
  readonly followers = new Set<Follower>();
  /** Weak, or each idle scope would keep a whole Report of its own alive. */
  private source: WeakRef<Report>;
  private latest: Report;

  constructor(
    private readonly narrow: (report: Report) => Report,
    source: Report,
  ) {
    this.source = new WeakRef(source);
    this.latest = narrow(source);
  }

  get report(): Report {
    return this.latest;
  }

  /** A change outside the scope leaves the Report as it was, and so its ETag. */
  advance(source: Report): void {
    if (this.source.deref() === source) return;
    const report = this.narrow(source);
    this.source = new WeakRef(source);
    const before = this.latest;
    const delta = diffReports(before, report);
    if (!delta) return;
    this.latest = report;
    for (const follower of this.followers) follower(delta, before);
  }
}
