import { isoTime, SECOND } from '../../base/duration';
import { failingSince } from '../../flux/failure';
import { nodesById } from '../../report/chains';
import type { Report, ReportNode, State } from '../../report/report';
import { earliestWait, type ResolvedNode } from '../graph/graph';

/** When a node entered its state. `last` saves looking it up in the previous Report. */
export type TimesInState = (node: ResolvedNode, last?: ReportNode) => string | undefined;

function sinceOf(node: ResolvedNode, last: ReportNode | undefined, lastLook: number, now: number) {
  const { state, status, indexed, flux, progress } = node;
  if (last?.state === state && last.since !== undefined) return last.since;
  // A placeholder has no time of its own; it has mattered since something began to wait for it.
  const stated = indexed ? (state === 'blocked' && flux?.ready?.since) || status.since : earliestWait(node.incoming);
  const recorded =
    flux && progress?.failure && (state === 'blocked' || state === 'failed') ? failingSince(flux) : undefined;
  const isNews = last && last.state !== state && state !== 'unknown';
  const since = isNews ? ((stated ?? 0) < lastLook ? now : stated) : (recorded ?? stated);
  return since === undefined ? undefined : isoTime(Math.min(since, now));
}

const isWaiting = (state: State) => state === 'blocked' || state === 'progressing' || state === 'failed';

/** One wait goes through several states: blocked, free to go, at work, and blocked again. */
export function notReadySince(
  state: State,
  since: string | undefined,
  last: ReportNode | undefined,
): string | undefined {
  const first = last && isWaiting(state) && isWaiting(last.state) ? (last.notReadySince ?? last.since) : undefined;
  return first && since && first < since ? first : undefined;
}

/** Flux resets `lastTransitionTime` with every new message, so the last Report knows better for as long as the state stays. */
export function timesInState(now: number, previous: Report | undefined): TimesInState {
  const lastLook = previous ? Date.parse(previous.observedAt) - SECOND : 0;
  const before = nodesById(previous?.nodes ?? []);
  return (node, last = before.get(node.id)) => sinceOf(node, last, lastLook, now);
}
