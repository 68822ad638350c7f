import type { Bar } from '../../api/history';
import type { NodeId } from '../../kube/ref';

/** One node's part in a rollout. Times are milliseconds since the epoch. */
export interface Run {
  readonly id: NodeId;
  readonly spans: Bar['spans'];
  readonly from: number;
  readonly to: number;
  /** When it was let through its gates for the last time and set to work. */
  readonly workAt: number;
  /** What held it at a gate before `workAt`, and until when. */
  readonly gates: readonly Wait[];
  /** What it waited for while at work: its health checks. */
  readonly checks: readonly Wait[];
  /** The node whose work set it off. */
  readonly parent?: NodeId;
}

export interface Wait {
  readonly on: NodeId;
  readonly until: number;
}

export type Runs = ReadonlyMap<NodeId, Run>;

/** Time on the retry timer that followed a wait on a dependency. A retry after a failure has another timer. */
export const retrySpans = ({ spans }: Run): Bar['spans'] =>
  spans.filter(({ phase }, index) => phase === 'retry' && spans[index - 1]?.phase === 'waiting');
