import type { NodeId } from '../kube/ref';
import type { State } from './report';

/** What the inspector shows beyond the Report. It is fetched for one node at a time. */
export interface NodeDetail {
  readonly id: NodeId;
  readonly conditions: readonly { type: string; status: string; reason: string; message: string; since?: string }[];
  /** Newest first: its own, and those of its Pods. */
  readonly events: readonly {
    type: string;
    reason: string;
    message: string;
    count: number;
    at?: string;
    object: string;
  }[];
  /** `source` is the node that `available` and the links were read from. */
  readonly revision?: {
    applied?: string;
    available?: string;
    appliedUrl?: string;
    availableUrl?: string;
    source?: NodeId;
  };
  readonly inventory: readonly { id: NodeId; state: State }[];
  readonly expressions: readonly ExpressionReading[];
  /** The object as Holdup keeps it, with values and credentials masked. Absent for a placeholder. */
  readonly manifest?: unknown;
}

export interface ExpressionReading {
  /** `readyExpr`, or `current`, `inProgress` or `failed` of `healthCheckExprs`. */
  readonly field: string;
  /** The node whose spec holds the expression, and the node that it judges. */
  readonly owner: NodeId;
  readonly target: NodeId;
  readonly expression: string;
  readonly values: readonly { path: string; value: string }[];
  /** Absent when it cannot be evaluated; `error` then says why. */
  readonly result?: boolean;
  readonly error?: string;
}
