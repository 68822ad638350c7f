import { rolloutSentence } from '../render/rollout-words';
import { timeLeft } from '../report/rollouts/estimate';
import type { RolloutStatus } from '../report/rollouts/rollout-status';
import type { StatusSummary } from './status-summary';

/** A rollout as a link or an embed leads with it. */
export function summariseRollout(
  rollout: RolloutStatus,
  now: number,
): Pick<StatusSummary, 'verdict' | 'sentence' | 'detail'> {
  const { state, obstacles, objects, problem } = rollout;
  const verdicts = {
    live: 'ready',
    'on-its-way': 'progressing',
    'held-up': 'needs-action',
    'not-fetched': 'unknown',
    unknown: 'unknown',
  } as const;
  return {
    verdict: obstacles.length ? 'needs-action' : verdicts[state],
    sentence: rolloutSentence(rollout, timeLeft(rollout, now)),
    detail:
      obstacles[0]?.summary ??
      problem ??
      (state === 'not-fetched' ? NOT_FETCHED : state === 'unknown' ? objects[0]?.reason : undefined),
  };
}

const NOT_FETCHED = 'It has not been fetched yet, or a later commit has replaced it.';
