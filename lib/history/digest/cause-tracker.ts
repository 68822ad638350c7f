import type { NodeId } from '../../kube/ref';
import { causeId, causeText, type Cause, type Outlook } from '../../report/report';
import type { ReportDelta } from '../../report/report-delta';
import { close, INCIDENT_MS, OPEN, openOne, type Span, type Trace } from './digest';
import type { NodeTracker } from './node-tracker';

export const GRAVITY: Readonly<Record<Outlook, number>> = { 'self-heals': 0, 'needs-action': 1, deadlock: 2 };

interface OpenCause {
  readonly trace: Trace;
  readonly held: Map<NodeId, Span[]>;
  readonly carried: boolean;
  worstHeld: number;
}

/** Follows causes through a segment. The checkpoint is passed as its first delta. */
export class CauseTracker {
  private readonly openCauses = new Map<NodeId, OpenCause>();
  private readonly kept = new Set<Trace>();

  constructor(private readonly nodes: NodeTracker) {}

  get traces(): Trace[] {
    return [...this.kept];
  }

  take(at: number, { causes }: ReportDelta, isCheckpoint: boolean): void {
    if (!causes) return;
    const remaining = new Set(causes.order);
    for (const [id, openCause] of this.openCauses) if (!remaining.has(id)) this.clear(at, id, openCause);
    for (const cause of causes.changed) {
      const id = causeId(cause);
      this.update(at, cause, this.openCauses.get(id) ?? this.begin(at, id, cause, isCheckpoint));
    }
  }

  private begin(at: number, id: NodeId, cause: Cause, carried: boolean): OpenCause {
    // What a cause began under is unknown to a segment that it was carried into.
    const revision = carried ? undefined : this.nodes.revisionAbove(id);
    const trace: Trace = {
      cause,
      worstAt: at,
      span: [at, OPEN],
      since: cause.since,

      held: [],
      revision,
    };
    const openCause = { trace, held: new Map(), carried, worstHeld: -1 };
    this.openCauses.set(id, openCause);
    this.kept.add(trace);
    return openCause;
  }

  private update(at: number, cause: Cause, openCause: OpenCause): void {
    const { trace, held } = openCause;
    if (cause.outlook !== 'self-heals' || cause.nodes.some((id) => this.nodes.isFailing(id))) trace.failedAt ??= at;
    const graver = GRAVITY[cause.outlook] - GRAVITY[trace.cause.outlook];
    if (graver > 0 || (graver === 0 && cause.blocks.length > openCause.worstHeld)) {
      trace.cause = {
        ...cause,
        ...causeText({ summary: cause.parts.summary, evidence: [], fix: [] }),
        blocks: [],
        atRisk: [],
      };
      trace.worstAt = at;
      openCause.worstHeld = cause.blocks.length;
    }

    const blocks = new Set(cause.blocks);
    for (const [id, spans] of held) if (!blocks.has(id)) close(openOne(spans), at);
    for (const id of blocks) {
      const spans = held.get(id) ?? [];
      if (!held.has(id)) trace.held.push([id, spans]);
      held.set(id, spans);
      if (!openOne(spans)) spans.push([at, OPEN]);
    }
  }

  private clear(at: number, id: NodeId, { trace, held, carried }: OpenCause): void {
    this.openCauses.delete(id);
    close(trace.span, at);
    for (const spans of held.values()) close(openOne(spans), at);
    if (!carried && trace.failedAt === undefined && at - trace.span[0] < INCIDENT_MS) this.kept.delete(trace);
  }
}
