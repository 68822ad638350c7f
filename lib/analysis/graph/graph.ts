import type { Failure } from '../../flux/failure';
import type { FluxObject } from '../../flux/flux-object';
import type { Progress } from '../../flux/progress';
import type { NodeId, Target } from '../../kube/ref';
import type { Reading } from '../../kube/health/expressions';
import type { Health } from '../../kube/health/health';
import type { PodTrouble } from '../../kube/health/pods';
import type { Edge, EdgeType, ReportNode, State } from '../../report/report';
import type { Sentence } from '../../report/sentence';
import type { Known } from '../index/indexed-object';

/** Why a node is in its state: what its cause is written from, should it be one. */
export type Why =
  | {
      readonly is:
        | 'plain'
        | 'approval'
        | 'remote'
        | 'unreachable'
        | 'unseen'
        | 'forbidden'
        | 'missing'
        | 'expected'
        | 'not-serving';
    }
  | { readonly is: 'may-come'; readonly makers: readonly Vertex[] }
  | { readonly is: 'working'; readonly timeoutAt: number | undefined }
  | { readonly is: 'awaiting-retry'; readonly retryAt: number | undefined }
  | { readonly is: 'failure'; readonly failure: Failure; readonly recovered: boolean }
  | { readonly is: 'overdue'; readonly what: Lapse; readonly due: number }
  | { readonly is: 'unhealthy'; readonly health: Health; readonly troubles: readonly PodTrouble[] };

/** What a controller should have done by now. */
export type Lapse = 'first-run' | 'new-generation' | 'new-revision' | 'retry' | 'timeout' | 'interval';

/** What a node is when nothing blocks it. */
export interface Verdict {
  readonly state: State;
  readonly message: string | Sentence;
  readonly why: Why;
  readonly since?: number;
  readonly activity?: ReportNode['activity'];
}

/** What one end knows of an edge when it draws it. */
export interface Claim {
  /** `unless-ready`: the gate is shut just now, but if the other end is only re-running, that holds nobody up. */
  holds?: boolean | 'unless-ready';
  reason?: string;
  checksRevision?: boolean;
  readyExpr?: Edge['readyExpr'];
  weak?: boolean;
  /** Which check of a dependency fails, where it is not plain readiness. */
  gate?: 'revision' | 'expression';
  /** The target as this waiter judges it, and the expressions behind that. */
  health?: Health;
  readings?: readonly Reading[];
  /** The waiter's time is up. */
  gaveUp?: boolean;
  timeoutAt?: number;
  /** The waiter's controller says, or would find, that the target does not exist. */
  notFound?: boolean;
  /** A controller is about to create the target. */
  expected?: boolean;
  /** On an inferred edge: what is needed. */
  needs?: { readonly is: 'webhook' | 'crd' | 'namespace' | 'operator' | 'cluster'; readonly name: string };
}

export interface Link extends Claim {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly type: EdgeType;
  blocking: boolean;
}

/** A node while the graph is being worked out. */
export interface Vertex {
  readonly id: NodeId;
  readonly index: number;
  readonly target: Target;
  readonly known: Known | undefined;
  /** Set on a Flux object that has a status to judge. */
  progress: Progress | undefined;
  /** When it was last seen blocked, or first seen with a new generation. */
  clockStart: number | undefined;
  /** The first of those that apply it. */
  owner: FluxVertex | undefined;
  /** The revision that its source holds. */
  offered: string | undefined;
  /** Its place among all, by id. */
  rank: number;
  /** What the Report says of it. */
  node: ReportNode | undefined;
  /** The kubeConfig of the cluster that it is in, when that is another. */
  readonly remote: Target | undefined;
  readonly links: Link[];
  readonly incoming: Link[];
  verdict: Verdict;
  state: State;
}

export type FluxVertex = Vertex & { readonly known: Known & { readonly flux: FluxObject } };
export const isFluxVertex = (vertex: Vertex): vertex is FluxVertex => vertex.known?.flux !== undefined;

export const PLAIN: Why = { is: 'plain' };
export const blockersOf = (vertex: Vertex): Vertex[] =>
  vertex.links.filter((link) => link.blocking).map((link) => link.to);
export const waitsOn = (vertex: Vertex): Link[] => vertex.incoming.filter((link) => link.blocking);
