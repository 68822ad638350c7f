import type { ClusterView } from '@/lib/api/cluster-view';
import { MINUTE } from '@/lib/base/duration';
import { isFluxKind } from '@/lib/flux/kinds';
import { attentionClause } from '@/lib/render/attention-words';
import { headlineOf, type Headline } from '@/lib/render/headline';
import { digestOf, tallyCauses, type Digest } from '@/lib/report/digest';
import type { Cause, Report, ReportNode } from '@/lib/report/report';
import { isPassingWait } from '@/lib/report/rollouts/normal-work';

/** Beside a fault, a wait that has outlasted two dependency retries is part of the picture. */
const NOTABLE_MS = MINUTE;

export interface FoldedCauses {
  /** The causes that get a card each. */
  readonly standing: readonly Cause[];
  /** The steps of normal work, which come and go. */
  readonly waits: readonly Cause[];
}

/** False for a dump or a checkout, whose status does not change. */
export const isMoving = (origin: ClusterView['origin']): boolean => origin === 'cluster' || origin === 'recording';

export function foldWaits(report: Report, origin: ClusterView['origin']): FoldedCauses {
  const { causes, observedAt } = report;
  const passing = isMoving(origin) ? causes.filter((cause) => isPassingWait(report, cause)) : [];
  const isBrief = ({ since = observedAt }: Cause) => Date.parse(observedAt) - Date.parse(since) < NOTABLE_MS;
  const waits = new Set(passing.length < causes.length ? passing.filter(isBrief) : passing);
  return { standing: waits.size > 0 ? causes.filter((cause) => !waits.has(cause)) : causes, waits: [...waits] };
}

/** Its causes are the standing ones. */
export interface SteadyDigest extends Digest {
  /** There are none, and Flux is reconciling. */
  readonly atWork: boolean;
}

const isWorking = (node: ReportNode) =>
  node.state === 'progressing' && !node.stuck && !node.lastRunFailed && isFluxKind(node);

export function steadyDigest(
  report: Report,
  origin: ClusterView['origin'],
  { standing, waits }: FoldedCauses,
): SteadyDigest {
  return {
    ...digestOf(report),
    ...tallyCauses(standing),
    atWork: standing.length === 0 && isMoving(origin) && (waits.length > 0 || report.nodes.some(isWorking)),
  };
}

/** It reads the same from the first step of normal work to the last. */
export function steadyHeadline(digest: SteadyDigest, { stale = false, past = false } = {}): Headline {
  if (!digest.atWork) return headlineOf(digest, { stale, past });
  const over = stale || past;
  const clause = attentionClause(digest.attention, over);
  return {
    tone: 'info',
    title: `Flux ${over ? 'was' : 'is'} reconciling${stale ? ' when last seen' : ''}${clause && `, but ${clause}`}`,
    detail: `No ${digest.blindSpots.length > 0 ? 'visible ' : ''}cause ${over ? 'needed' : 'needs'} a person.`,
  };
}
