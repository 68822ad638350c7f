import { causeId, type Report } from '../../report/report';
import type { ReportDelta } from '../../report/report-delta';
import { CauseTracker } from './cause-tracker';
import type { Digest } from './digest';
import { NodeTracker } from './node-tracker';

/** Builds a segment's digest as its changes come. It does not keep the Report. */
export class Digester {
  private readonly nodes = new NodeTracker();
  private readonly causes = new CauseTracker(this.nodes);

  constructor(start: number, { observedAt, nodes, edges, causes, blindSpots }: Report) {
    const order = causes.map(causeId);
    this.take(start, { observedAt, nodes, edges, causes: { changed: causes, order }, blindSpots }, true);
  }

  take(at: number, delta: ReportDelta, isCheckpoint = false): void {
    this.nodes.take(at, delta, isCheckpoint);
    this.causes.take(at, delta, isCheckpoint);
  }

  /** Its parts go on changing with each `take`. */
  digest(): Digest {
    return { tracks: this.nodes.all(), traces: this.causes.traces };
  }
}
