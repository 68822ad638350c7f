import type { Shortened } from '../base/list-edits';
import type { Coverage } from '../kube/coverage';
import type { AttentionDigest } from '../report/attention';
import type { CompactDelta } from '../report/compact-delta';
import type { Report, State } from '../report/report';
import type { ReportDelta } from '../report/report-delta';
import type { Refusal } from '../report/scope/scope';
import type { Connection } from './connection';

/** The input's own time. It runs at `speed` times the wall's: 1 for a cluster, 0 for a dump or the demo at rest. */
export interface Clock {
  readonly now: string;
  readonly speed: number;
}

/** One cluster as one viewer may see it. */
export interface ClusterView {
  readonly cluster: string;
  /** `recording` is the demo. */
  readonly origin: Coverage['origin'];
  readonly connection: Connection;
  readonly clock: Clock;
  /** Why this viewer gets no Report. */
  readonly refusal?: Refusal;
  /** Absent until the first complete read, and with a refusal. */
  readonly report?: Report;
}

/** A line of the fleet page. */
export interface ClusterSummary extends Omit<ClusterView, 'report'> {
  /** Absent until the first complete read. */
  readonly overview?: Pick<Report, 'observedAt' | 'causes' | 'blindSpots'> & {
    readonly states: Readonly<Partial<Record<State, number>>>;
    readonly attention: AttentionDigest;
    readonly findings: number;
  };
}

/** The SSE events by name. A stream opens with `snapshot`, beats every 10 s, and sends `ended` when its viewer's rights do. */
export interface StreamEvents {
  snapshot: ClusterView;
  delta: ReportDelta;
  connection: Connection;
  beat: Clock;
  ended: { message: string };
}

/** Pages take the `compact` stream, whose size does not grow as causes times what they hold up. */
export type StreamForm = 'plain' | 'compact';

export interface CompactStreamEvents extends Omit<StreamEvents, 'snapshot' | 'delta'> {
  snapshot: Omit<ClusterView, 'report'> & { readonly report?: Shortened<Report> };
  delta: CompactDelta;
}
