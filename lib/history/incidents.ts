import { type Incident, type Rollout, startedBy } from '../api/history';
import { compareText, groupBy } from '../base/collections';
import { isoTime } from '../base/duration';
import { time } from '../kube/fields';
import type { NodeId } from '../kube/ref';
import { causeId, needsPerson } from '../report/report';
import { LONGEST_PASSING_MS } from '../report/rollouts/normal-work';
import { GRAVITY } from './digest/cause-tracker';
import { FLICKER_MS, OPEN } from './digest/digest';
import type { IncidentPiece, Summary } from './digest/summary';

const MOST_ERRORS = 10;

/** One fault, from all the pieces that it left. */
interface Joined {
  readonly pieces: IncidentPiece[];
  /** It already existed when Holdup began to watch. */
  readonly carried: boolean;
  end: number;
  /** Holdup stopped watching, or could no longer read its node, at `end`. */
  unseen?: true;
}

function joinAcrossSegments(summaries: readonly Summary[], now: number): Joined[] {
  const all: Joined[] = [];
  const latest = new Map<NodeId, Joined>();
  let ongoing = new Map<NodeId, Joined>();
  let watchedUntil = -Infinity;
  const lose = (lost: Joined) => Object.assign(lost, { end: watchedUntil, unseen: true });

  for (const { segment, incidents } of summaries) {
    const isCarried = ({ span }: IncidentPiece) => span[0] === segment.start;
    const carriedOver = new Set(incidents.filter(isCarried).map(({ cause }) => ongoing.get(causeId(cause))));
    for (const fault of ongoing.values()) {
      if (carriedOver.has(fault)) fault.end = segment.start;
      else lose(fault);
    }
    const before = ongoing;
    ongoing = new Map();
    for (const piece of incidents) {
      const id = causeId(piece.cause);
      const last = latest.get(id);
      const hasFlickered = last && !last.unseen && last.end !== OPEN && piece.span[0] - last.end <= FLICKER_MS;
      const earlier =
        (isCarried(piece) ? before.get(id) : latest.get(piece.continues ?? '')) ?? (hasFlickered ? last : undefined);
      const fault = earlier ?? { pieces: [], carried: isCarried(piece), end: piece.span[1] };
      if (!earlier) all.push(fault);
      fault.pieces.push(piece);
      if (piece.span[1] >= fault.end) fault.unseen = piece.endUnseen;
      fault.end = Math.max(fault.end, piece.span[1]);
      latest.set(id, fault);
      if (piece.span[1] === OPEN) ongoing.set(id, fault);
    }
    watchedUntil = segment.end;
  }
  if (watchedUntil < now) ongoing.forEach(lose);
  return all;
}

/** Each different error once, in the order in which they came. */
function errorsOf(failures: readonly IncidentPiece[]): Incident['errors'] {
  const worst = failures.filter(({ cause }) => needsPerson(cause));
  const bySummary = groupBy(worst.length ? worst : failures, ({ cause }) => cause.summary);
  return [...bySummary].slice(-MOST_ERRORS).map(([summary, pieces]) => ({
    at: isoTime(pieces[0]?.failedAt ?? 0),
    summary,
    commit: pieces.find(({ cause }) => cause.commit)?.cause.commit,
    revision: pieces[0]?.revision?.value,
  }));
}

const isWorse = (a: IncidentPiece, b: IncidentPiece) =>
  (GRAVITY[a.cause.outlook] - GRAVITY[b.cause.outlook] || a.mostHeld - b.mostHeld) > 0;

function incidentOf({ pieces, carried, end, unseen }: Joined, rollouts: readonly Rollout[]): Incident {
  const failures = pieces.filter(({ failedAt }) => failedAt !== undefined);
  const first = pieces[0] as IncidentPiece;
  const [{ cause, failedAt, revision } = first] = failures;
  const [firstSeen] = first.span;
  const startUnseen = carried && (failedAt ?? firstSeen) === firstSeen;
  const start = startUnseen ? Math.min(time(first.since) ?? firstSeen, firstSeen) : (failedAt ?? firstSeen);
  const worst = pieces.reduce((most, piece) => (isWorse(piece, most) ? piece : most));
  // An open incident shows its current error, and a closed one its first.
  const told = end === OPEN ? (failures.at(-1)?.cause ?? worst.cause) : failures.length ? cause : worst.cause;
  return {
    nodes: told.nodes,
    summary: told.summary,
    outlook: worst.cause.outlook,
    start: isoTime(start),
    startUnseen: startUnseen || undefined,
    firstSeen: isoTime(firstSeen),
    failedAt: failedAt === undefined ? undefined : isoTime(failedAt),
    end: end === OPEN ? undefined : isoTime(end),
    endUnseen: unseen,
    mostHeld: pieces.reduce((most, { mostHeld }) => Math.max(most, mostHeld), 0),
    worstAt: isoTime(worst.worstAt),
    errors: errorsOf(failures),
    revision: revision?.value,
    revisionAt: rollouts.find((each) => each.revision === revision?.value && Date.parse(each.start) <= start)?.start,
    restricted: told.restricted,
  };
}

/** The incidents of consecutive segments, newest first. A wait that clears by itself in good time is none. */
export function incidentsOf(summaries: readonly Summary[], rollouts: readonly Rollout[], now: number): Incident[] {
  const lasted = ({ start, end }: Incident) => (end ? Date.parse(end) : now) - Date.parse(start);
  return joinAcrossSegments(summaries, now)
    .map((fault) => incidentOf(fault, rollouts))
    .filter((incident) => incident.failedAt || lasted(incident) >= LONGEST_PASSING_MS)
    .sort((a, b) => compareText(startedBy(b), startedBy(a)) || compareText(b.start, a.start));
}
