import type { NodeId } from '../../kube/ref';
import type { Cause, EdgeType, ReportNode, State } from '../../report/report';

/** Raise it with any change to these types or to what goes into them: stored digests are then worked out again. */
export const DIGEST_VERSION = 3;

/** The end of whatever still went on as its segment ended. */
export const OPEN = Number.MAX_SAFE_INTEGER;

export type Span = [from: number, to: number];
export type StateSpan = [from: number, to: number, state: State, activity: NonNullable<ReportNode['activity']> | null];

/** From when a Kustomization's source offered a revision until it was applied or overtaken. */
export interface Offer {
  readonly revision: string;
  readonly span: Span;
  /** It had applied nothing before. */
  readonly first: boolean;
  applied: boolean;
}

/** What happened to one node. */
export interface Track extends Pick<ReportNode, 'id' | 'labels' | 'appliesTo'> {
  /** Its times out of `ready`. */
  readonly spells: StateSpan[];
  /** When each of its edges was blocking. */
  readonly waits: { readonly to: NodeId; readonly type: EdgeType; readonly spans: Span[] }[];
  /** Each time that it failed after having been well. */
  readonly failures: number[];
  readonly offers: Offer[];
  /** Where its offers come from. Those who may not read it learn only the commit of a revision that is not yet applied. */
  source?: NodeId;
  /** Set by scoping: its states are known, but not what it was doing. */
  readonly restricted?: true;
}

/** What happened to one cause, for as long as it had one error. */
export interface Trace {
  /** At its worst, without its evidence, its fix and its lists of nodes. */
  cause: Cause;
  worstAt: number;
  readonly span: Span;
  /** It left the Report because its node could no longer be read, so it may have lasted longer. */
  endUnseen?: true;
  /** Its `since` when first seen. */
  readonly since?: string;
  /** When it first needed a person, or its node failed. */
  failedAt?: number;
  readonly held: [NodeId, Span[]][];
  /** What the Kustomization above it was on as it began or, if it failed, then. */
  revision?: { readonly of: NodeId; readonly value: string; readonly offered: boolean };
  /** The cause whose fault this is a later stage of: its own node's, or that of one above or below it. */
  continues?: NodeId;
}

/** A segment, rearranged by node and by cause, so that a week can be read without rebuilding a Report. Unscoped. */
export interface Digest {
  readonly tracks: readonly Track[];
  readonly traces: readonly Trace[];
}

/** A cause that is back this soon never really left: a Pod was replaced, say. */
export const FLICKER_MS = 5000;

export const isFailure = (state: State): boolean => state === 'failed' || state === 'missing';

export function openOne<T extends readonly [number, number, ...unknown[]]>(spans: readonly T[] = []): T | undefined {
  const last = spans.at(-1);
  return last?.[1] === OPEN ? last : undefined;
}

export function close(span: Span | StateSpan | undefined, at: number): void {
  if (span) span[1] = at;
}
