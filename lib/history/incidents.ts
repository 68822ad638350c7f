import type { Incident, Rollout } from '../api/history';
import { isoTime } from '../base/duration';
import { time } from '../kube/fields';
import type { NodeId } from '../kube/ref';
import { causeId } from '../report/report';
import { GRAVITY } from './digest/cause-tracker';
import { INCIDENT_MS, OPEN } from './digest/digest';
import type { IncidentPiece, Summary } from './digest/summary';

// A cause that is back this soon never really left: a Pod was replaced, say.
const FLICKER_MS = 5000;

interface Joined extends IncidentPiece {
  readonly start: number;
  readonly unseen?: true;
}

function join(earlier: Joined, later: IncidentPiece): Joined {
  const graver = GRAVITY[later.cause.outlook] - GRAVITY[earlier.cause.outlook];
  const { cause, worstAt } = graver > 0 || (graver === 0 && later.mostHeld > earlier.mostHeld) ? later : earlier;
  return {
    ...earlier,
    cause,
    worstAt,
    span: [earlier.span[0], Math.max(earlier.span[1] === OPEN ? 0 : earlier.span[1], later.span[1])],
    failedAt: earlier.failedAt ?? later.failedAt,
    mostHeld: Math.max(earlier.mostHeld, later.mostHeld),
  };
}

function joinAcrossSegments(summaries: readonly Summary[], now: number): Joined[] {
  const all: Joined[] = [];
  let ongoing = new Map<NodeId, number>();
  let watchedUntil = -Infinity;
  const latest = new Map<NodeId, number>();
  const lose = (index: number) => {
    const lost = all[index];
    if (lost) all[index] = { ...lost, span: [lost.span[0], watchedUntil], unseen: true };
  };

  for (const { segment, incidents } of summaries) {
    const stillOngoing = new Map<NodeId, number>();
    for (const piece of incidents) {
      const id = causeId(piece.cause);
      const carried = piece.span[0] === segment.start;
      const since = time(piece.since) ?? piece.span[0];
      const before = all[latest.get(id) ?? -1];
      const flickered =
        before && !before.unseen && before.span[1] !== OPEN && piece.span[0] - before.span[1] <= FLICKER_MS;

      const index = (carried ? ongoing.get(id) : undefined) ?? (flickered ? latest.get(id) : undefined) ?? all.length;
      latest.set(id, index);
      const earlier = all[index];
      all[index] = earlier
        ? join(earlier, piece)
        : { ...piece, start: carried ? Math.min(since, segment.start) : piece.span[0] };
      if (earlier) ongoing.delete(id);
      if (piece.span[1] === OPEN) stillOngoing.set(id, index);
    }
    ongoing.forEach(lose);
    ongoing = stillOngoing;
    watchedUntil = segment.end;
  }
  if (watchedUntil < now) ongoing.forEach(lose);
  return all;
}

/** The incidents of consecutive segments, newest first. */
export function incidentsOf(summaries: readonly Summary[], rollouts: readonly Rollout[], now: number): Incident[] {
  return joinAcrossSegments(summaries, now)
    .filter(({ failedAt, start, span }) => failedAt !== undefined || Math.min(span[1], now) - start >= INCIDENT_MS)
    .sort((a, b) => b.start - a.start)
    .map(({ cause, start, span, unseen, mostHeld, worstAt, failedAt, revision }) => ({
      nodes: cause.nodes,
      summary: cause.summary,
      outlook: cause.outlook,
      start: isoTime(start),
      firstSeen: isoTime(span[0]),
      failedAt: failedAt === undefined ? undefined : isoTime(failedAt),
      end: span[1] === OPEN ? undefined : isoTime(span[1]),
      endUnseen: unseen,
      mostHeld,
      worstAt: isoTime(worstAt),
      revision: revision?.value,
      revisionAt: rollouts.find((each) => each.revision === revision?.value && Date.parse(each.start) <= start)?.start,
      restricted: cause.restricted,
    }));
}
