// What the history routes serve. Times are ISO strings, and lengths are milliseconds.
import type { NodeId } from '../kube/ref';
import type { BlamedCommit, Outlook } from '../report/report';

export interface Period {
  readonly from: string;
  readonly to: string;
}

export interface Counts {
  /** Failed, or missing and waited for. */
  readonly failed: number;
  readonly blocked: number;
  readonly progressing: number;
}

export interface Timeline extends Period {
  /** The period in equal parts, each with the counts of its worst moment. */
  readonly buckets: readonly Counts[];
  /** When Holdup was not watching. */
  readonly gaps: readonly Period[];
  /** Oldest first. `subject` is a revision, or the node of a cause. */
  readonly marks: readonly { at: string; event: 'rollout' | 'began' | 'failed' | 'cleared'; subject: string }[];
}

export interface IncidentError {
  readonly at: string;
  readonly summary: string;
  /** Absent where the cluster did not show that a commit brought it. */
  readonly commit?: BlamedCommit;
  /** What the Kustomization above it was on, or was moving to. */
  readonly revision?: string;
}

/** One fault, through all its retries and errors. */
export interface Incident {
  readonly nodes: readonly NodeId[];
  /** Its present error or, once it is over, its first. */
  readonly summary: string;
  /** Oldest first. Empty for a wait that only lasted long. */
  readonly errors: readonly IncidentError[];
  /** The worst that it had. */
  readonly outlook: Outlook;
  /** When it failed. */
  readonly start: string;
  /** It already existed at `firstSeen`, when Holdup began to watch. `start` is then only what its status suggests. */
  readonly startUnseen?: true;
  /** The first recorded moment of the cause, which may have been a wait before it failed. */
  readonly firstSeen: string;
  /** When it first needed a person, or its node failed. */
  readonly failedAt?: string;
  /** Absent while it is open. */
  readonly end?: string;
  /** Holdup stopped watching at `end`, and has not seen the cause since. */
  readonly endUnseen?: true;
  readonly mostHeld: number;
  /** A moment at which it was at its worst. */
  readonly worstAt: string;
  /** The revision that preceded it and, if that was recorded, when it arrived. */
  readonly revision?: string;
  readonly revisionAt?: string;
  readonly restricted?: true;
}

/** The moment by which an incident had certainly begun. */
export const startedBy = ({ start, startUnseen, firstSeen }: Incident): string => (startUnseen ? firstSeen : start);

export interface Incidents extends Period {
  /** Newest first. */
  readonly incidents: readonly Incident[];
  /** How many more there were than are listed. */
  readonly omitted: number;
  readonly gaps: readonly Period[];
}

export interface Rollout {
  readonly revision: string;
  /** None of its Kustomizations had applied anything before. */
  readonly bootstrap: boolean;
  readonly start: string;
  readonly end: string;
  /** `unfinished`: another revision came first, or Holdup stopped watching. */
  readonly outcome: 'done' | 'running' | 'unfinished';
}

/** `stuck` is failed, missing or suspended. */
export type Phase = 'waiting' | 'retry' | 'working' | 'stuck';

export interface Bar {
  readonly id: NodeId;
  /** Counted from the waterfall's start. */
  readonly spans: readonly { phase: Phase; from: number; to: number }[];
  readonly critical: boolean;
  /** It belongs to the Kustomization above it in the list. */
  readonly nested: boolean;
}

export interface Waterfall extends Rollout {
  readonly totalMs: number;
  /** In the order in which they began to work, each Kustomization followed by what it set off. */
  readonly bars: readonly Bar[];
  /** First to last, without what each one waited for inside itself. */
  readonly criticalPath: readonly NodeId[];
  /** On the critical path, between a dependency turning ready and the controller noticing. */
  readonly retryMs: number;
  /** The same, inside the nodes of the critical path. */
  readonly innerRetryMs: number;
  /** The controllers' `--requeue-dependency`, where the recorded waits show it. */
  readonly requeueMs?: number;
  /** An estimate for a shorter `--requeue-dependency`. */
  readonly saving?: { readonly requeueMs: number; readonly savedMs: number };
  readonly sentence: string;
  readonly advice?: string;
}

export interface Flapping {
  /** How often each flapping node fell from ready into failure in the hour before. */
  readonly nodes: Readonly<Record<NodeId, number>>;
}

export const lengthOf = (spans: Bar['spans'], phase?: Phase): number =>
  spans.reduce((sum, span) => (phase && span.phase !== phase ? sum : sum + span.to - span.from), 0);
