import type { Reading } from '../../kube/health/expressions';
import type { Health } from '../../kube/health/health';
import type { Target } from '../../kube/ref';
import type { Edge, EdgeType } from '../../report/report';
import type { Tracer } from '../tracers/tracer';

/** Why an edge holds back the node that it comes from. */
export interface Hold {
  /**
   * - `unless-ready`: the gate is shut just now, but if the other end is only re-running, that holds nobody up.
   * - `not-found`: the waiter's controller says, or would find, that the target does not exist.
   * - `revision`, `expression`: that check of a dependency fails.
   */
  readonly is: 'not-ready' | 'unless-ready' | 'not-found' | 'revision' | 'expression';
  readonly reason: string;
  readonly timeoutAt?: number;
  /** The waiter's time is up. */
  readonly gaveUp?: boolean;
}

/** A target as one waiter judges it, and the expressions behind that. */
export interface Judgement {
  readonly health?: Health;
  readonly readings?: readonly Reading[];
}

/** What is known of an edge beside its type. */
export type EdgeFacts =
  | { readonly is: 'plain' }
  | {
      readonly is: 'dependency';
      readonly checksRevision: boolean;
      readonly readyExpr: Edge['readyExpr'];
      readonly judgement?: Judgement;
    }
  | { readonly is: 'health-check'; readonly judgement: Judgement }
  /** A controller is about to create the target. */
  | { readonly is: 'to-come' }
  /** The target installs a CRD or makes a namespace that is needed. */
  | { readonly is: 'provider'; readonly of: 'crd' | 'namespace'; readonly name: string }
  /** A tracer found it. `name` is what it went by, such as a webhook's. */
  | { readonly is: 'traced'; readonly tracer: Tracer; readonly name: string };

/** An edge to be drawn. A target that is no node yet becomes one. */
export interface EdgeSpec {
  /** The node in hand, unless it is given. */
  readonly from?: Target;
  readonly to: Target;
  /** The kubeConfig of the cluster that `to` is in, when that is another. */
  readonly remote?: Target;
  readonly type: EdgeType;
  readonly hold?: Hold;
  /** It orders nothing. */
  readonly weak?: boolean;
  readonly facts?: EdgeFacts;
}

export const NO_FACTS: EdgeFacts = { is: 'plain' };
export const TO_COME: EdgeFacts = { is: 'to-come' };
export const NOT_FOUND: Hold = { is: 'not-found', reason: 'it does not exist' };

type WithFacts = { readonly facts: EdgeFacts };

export const judgementOf = ({ facts }: WithFacts): Judgement | undefined =>
  facts.is === 'dependency' || facts.is === 'health-check' ? facts.judgement : undefined;

export const readingsOf = (edge: WithFacts): readonly Reading[] => judgementOf(edge)?.readings ?? [];

export const readyExprOf = ({ facts }: WithFacts): Edge['readyExpr'] =>
  facts.is === 'dependency' ? facts.readyExpr : undefined;

export const tracerOf = ({ facts }: WithFacts): Tracer | undefined =>
  facts.is === 'traced' ? facts.tracer : undefined;

export const isToCome = ({ facts }: WithFacts): boolean => facts.is === 'to-come';

/** The kind whose CRD the target installs. */
export const neededCrd = ({ facts }: WithFacts): string | undefined =>
  facts.is === 'provider' && facts.of === 'crd' ? facts.name : undefined;
