import type { Report } from '@/lib/report/report';
import { diffReports } from '@/lib/report/report-delta';
import { Edition } from '../../server/responses/encoded-report';
import { eventFrame } from '../../server/responses/event-frame';
import type { Piece } from '../../server/responses/splicer';

/** Is given the frame that leads to the new edition, or undefined when the feed has failed. */
export type Follower = (delta: Piece | undefined) => void;

/** One cluster through one scope. Scoping, diffing and encoding happen here once, for all who share that scope. */
export class Feed {
  readonly followers = new Set<Follower>();
  private source: WeakRef<Report>;
  private latest: Edition;

  constructor(
    private readonly narrow: (report: Report) => Report,
    source: Report,
  ) {
    this.source = new WeakRef(source);
    this.latest = new Edition(narrow(source));
  }

  get edition(): Edition {
    return this.latest;
  }

  /** A change outside the scope leaves the edition as it was, ETag and all. */
  advance(source: Report): void {
    if (this.source.deref() === source) return;
    const report = this.narrow(source);
    this.source = new WeakRef(source);
    const delta = diffReports(this.latest.report, report);
    if (!delta) return;
    this.latest = new Edition(report);
    if (this.followers.size === 0) return;
    const frame = eventFrame('delta', delta);
    for (const follower of this.followers) follower(frame);
  }
}
