import { parseId } from '../../flux/parse-id';
import type { NodeId, Ref } from '../../kube/ref';
import { type BlindSpot, type Cause, causeId, causeText, needsPerson, type Outlook } from '../../report/report';
import type { ReportDelta } from '../../report/report-delta';
import { LONGEST_PASSING_MS } from '../../report/rollouts/normal-work';
import { close, OPEN, openOne, type Span, type Trace } from './digest';
import { NodeTracker } from './node-tracker';

export const GRAVITY: Readonly<Record<Outlook, number>> = { 'self-heals': 0, 'needs-action': 1, deadlock: 2 };

interface OpenCause {
  readonly trace: Trace;
  readonly held: Map<NodeId, Span[]>;
  readonly carried: boolean;
  /** Kept here, since a workload that recovers leaves the graph with its edges. */
  readonly above: ReadonlySet<NodeId>;
  worstHeld: number;
}

/** Counts and times change while the error stays the same. */
const withoutNumbers = (summary: string) => summary.replace(/(?<![\w.:/-])\d[\d.:-]*/g, '');

const isAnotherError = (before: Cause, cause: Cause) =>
  needsPerson(before) && needsPerson(cause) && withoutNumbers(before.summary) !== withoutNumbers(cause.summary);

const hides = ({ kind, namespace }: BlindSpot, ref: Ref) =>
  kind === ref.kind && (!namespace || namespace === ref.namespace);

/** Follows causes through a segment. The checkpoint is passed as its first delta. */
export class CauseTracker {
  private readonly openCauses = new Map<NodeId, OpenCause>();
  /** For each node, the last trace that failed on it. */
  private readonly lastFault = new Map<NodeId, Trace>();
  /** For each applier, the last trace that failed on something that it applies and waits for. */
  private readonly lastFaultBelow = new Map<NodeId, Trace>();
  private readonly kept = new Set<Trace>();
  private blindSpots: readonly BlindSpot[] = [];

  constructor(private readonly nodes: NodeTracker) {}

  get traces(): Trace[] {
    return [...this.kept];
  }

  take(at: number, { causes, removedNodes, blindSpots }: ReportDelta, isCheckpoint: boolean): void {
    this.blindSpots = blindSpots ?? this.blindSpots;
    if (!causes) return;
    const remaining = new Set(causes.order);
    const isOutOfSight = this.outOfSightTest(causes.changed, new Set(removedNodes));
    for (const [id, openCause] of this.openCauses) {
      if (remaining.has(id)) continue;
      if (isOutOfSight(id, openCause)) openCause.trace.endUnseen = true;
      this.clear(at, id, openCause);
    }
    for (const cause of causes.changed) {
      const id = causeId(cause);
      const before = this.openCauses.get(id);
      if (before && isAnotherError(before.trace.cause, cause)) this.clear(at, id, before);
      this.update(at, cause, this.openCauses.get(id) ?? this.begin(at, id, cause, isCheckpoint));
    }
  }

  /** A cause also leaves the Report when its kind becomes forbidden, or its remote cluster stops answering. */
  private outOfSightTest(changed: readonly Cause[], removed: ReadonlySet<NodeId>) {
    const waitForUnknown = new Set(
      changed.flatMap((cause) => (this.nodes.isUnknown(causeId(cause)) ? cause.blocks : [])),
    );
    return (id: NodeId, { above, held }: OpenCause) =>
      (removed.has(id) || this.nodes.isUnknown(id)) &&
      ([...above].some((waiter) => held.has(waiter) && waitForUnknown.has(waiter)) ||
        this.blindSpots.some((spot) => hides(spot, parseId(id))));
  }

  private begin(at: number, id: NodeId, cause: Cause, carried: boolean): OpenCause {
    // What a cause began under is unknown to a segment that it was carried into.
    const revision = carried ? undefined : this.nodes.revisionAbove(id);
    const trace: Trace = { cause, worstAt: at, span: [at, OPEN], since: cause.since, held: [], revision };
    const openCause = { trace, held: new Map(), carried, above: this.nodes.lineAbove(id), worstHeld: -1 };
    this.openCauses.set(id, openCause);
    this.kept.add(trace);
    return openCause;
  }

  /** A fault goes on through retries, and moves between an applier and what it waits for, until one of them is ready. */
  private earlierStage(at: number, cause: Cause): Trace | undefined {
    const id = causeId(cause);
    const waiters = [...this.nodes.lineAbove(id)].filter((above) => above === id || cause.blocks.includes(above));
    const candidates = [
      ...waiters.map((waiter) => [waiter, this.lastFault.get(waiter)] as const),
      [id, this.lastFaultBelow.get(id)] as const,
    ];
    return candidates.find(
      ([link, trace]) => trace && trace.span[1] <= at && this.nodes.isTroubledSince(link, trace.span[1]),
    )?.[1];
  }

  private fail(at: number, cause: Cause, { trace, carried }: OpenCause): void {
    const id = causeId(cause);
    const earlier = this.earlierStage(at, cause);
    trace.failedAt = at;
    trace.continues = earlier && causeId(earlier.cause);
    if (!carried || at > trace.span[0]) trace.revision = this.nodes.revisionAbove(id);
    this.lastFault.set(id, trace);
  }

  private update(at: number, cause: Cause, openCause: OpenCause): void {
    const { trace, held } = openCause;
    const isFault = needsPerson(cause) || cause.nodes.some((id) => this.nodes.isFailed(id));
    if (isFault && trace.failedAt === undefined) this.fail(at, cause, openCause);
    const graver = GRAVITY[cause.outlook] - GRAVITY[trace.cause.outlook];
    if (graver > 0 || (graver === 0 && cause.blocks.length > openCause.worstHeld)) {
      trace.cause = {
        ...cause,
        ...causeText({ summary: cause.parts.summary, evidence: [], fix: [] }),
        commit: trace.cause.commit ?? cause.commit,
        blocks: [],
        atRisk: [],
      };
      trace.worstAt = at;
      openCause.worstHeld = cause.blocks.length;
    } else if (cause.commit && !trace.cause.commit) trace.cause = { ...trace.cause, commit: cause.commit };

    const blocks = new Set(cause.blocks);
    for (const [id, spans] of held) if (!blocks.has(id)) close(openOne(spans), at);
    for (const id of blocks) {
      const spans = held.get(id) ?? [];
      if (!held.has(id)) trace.held.push([id, spans]);
      held.set(id, spans);
      if (!openOne(spans)) spans.push([at, OPEN]);
    }
  }

  private clear(at: number, id: NodeId, { trace, held, carried, above }: OpenCause): void {
    this.openCauses.delete(id);
    close(trace.span, at);
    for (const spans of held.values()) close(openOne(spans), at);
    if (trace.failedAt !== undefined) {
      for (const waiter of held.keys())
        if (above.has(waiter) || this.nodes.hasNeeded(waiter, id)) this.lastFaultBelow.set(waiter, trace);
    } else if (!carried && at - trace.span[0] < LONGEST_PASSING_MS) this.kept.delete(trace);
  }
}
