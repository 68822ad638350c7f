import { MINUTE, SECOND } from '../base/duration';
import { formatCount } from '../base/format';
import { formatAge } from '../base/format-duration';
import { parseId } from '../flux/parse-id';
import { shortCommit } from '../flux/revision';
import type { BlamedCommit } from '../report/report';
import type { RolloutState, RolloutStatus } from '../report/rollouts/rollout-status';

export const ROLLOUT_TITLES: Record<RolloutState, string> = {
  'held-up': 'Held up',
  'not-fetched': 'Not fetched',
  'on-its-way': 'On its way',
  unknown: 'Cannot tell',
  live: 'Live',
};

/** Coarse, so that it does not tick: "under a minute", "about 2 min". */
function estimateWords(milliseconds: number): string {
  if (milliseconds < 45 * SECOND) return 'under a minute';
  return milliseconds < 90 * MINUTE
    ? `about ${Math.round(milliseconds / MINUTE)} min`
    : `about ${formatAge(milliseconds)}`;
}

/** "12 of 23, about 2 min". */
export const progressWords = ({ live, total }: Pick<RolloutStatus, 'live' | 'total'>, leftMs?: number): string =>
  `${formatCount(live)} of ${formatCount(total)}${leftMs ? `, ${estimateWords(leftMs)}` : ''}`;

/** A rollout in one sentence, without its full stop. */
export function rolloutSentence(rollout: RolloutStatus, leftMs?: number): string {
  const { state, live, total, obstacles } = rollout;
  const name = shortCommit(rollout.revision);
  if (state === 'on-its-way') return `Rolling out ${name}: ${progressWords(rollout, leftMs)}`;
  if (state === 'live')
    return `${name} is live on ${total === 1 ? parseId(rollout.objects[0]?.id ?? '').name : `all ${formatCount(total)}`}`;
  const partly = live > 0 ? `, and live on ${progressWords(rollout)}` : '';
  if (state === 'held-up') return `${name} is held up${partly}`;
  if (state === 'unknown')
    return `Holdup cannot tell whether ${name} is live${live && live < total ? ` on more than ${progressWords(rollout)}` : ''}`;
  const fetching = obstacles.length ? 'cannot be fetched' : live ? 'is not in every source' : 'is not in any source';
  return `${name} ${fetching}${partly}`;
}

/** "last good 621d379 → first bad 131ac48". */
export const blameWords = ({ lastGood, firstBad }: Pick<BlamedCommit, 'lastGood' | 'firstBad'>): string =>
  `last good ${shortCommit(lastGood)} → first bad ${shortCommit(firstBad)}`;
