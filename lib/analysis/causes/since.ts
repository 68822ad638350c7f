import { isoTime, SECOND } from '../../base/duration';
import { failingSince } from '../../flux/failure';
import type { Report } from '../../report/report';
import type { Vertex } from '../graph/graph';

/**
 * When each node entered its state. Flux resets `lastTransitionTime` with every new message, so the last Report has
 * the better word for as long as the state stays. Indexed by `Vertex.index`.
 */
export function timesInState(
  sorted: readonly Vertex[],
  previous: Report | undefined,
  now: number,
): (string | undefined)[] {
  const times = new Array<string | undefined>(sorted.length);
  const before = previous?.nodes ?? [];
  const lastLook = previous ? Date.parse(previous.observedAt) - SECOND : 0;
  let cursor = 0;
  for (const { id, index, state, verdict, known, progress, incoming } of sorted) {
    while (cursor < before.length && before[cursor]?.id !== id && (before[cursor]?.id ?? '') < id) cursor++;
    const last = before[cursor]?.id === id ? before[cursor] : undefined;
    if (last?.state === state && last.since !== undefined) {
      times[index] = last.since;
      continue;
    }
    // A placeholder has no time of its own; it has mattered since something began to wait for it.
    const stated = known ? (state === 'blocked' && known.flux?.ready?.since) || verdict.since : earliestWait(incoming);
    const recorded =
      known?.flux && progress?.failure && (state === 'blocked' || state === 'failed')
        ? failingSince(known.flux)
        : undefined;
    const isNews = last && last.state !== state && state !== 'unknown';
    const since = isNews ? ((stated ?? 0) < lastLook ? now : stated) : (recorded ?? stated);
    times[index] = since === undefined ? undefined : isoTime(Math.min(since, now));
  }
  return times;
}

export function earliestWait(incoming: Vertex['incoming']): number | undefined {
  let earliest: number | undefined;
  for (const { holds, from } of incoming) {
    const since = holds ? from.known?.flux?.ready?.since : undefined;
    if (since !== undefined) earliest = Math.min(earliest ?? since, since);
  }
  return earliest;
}
