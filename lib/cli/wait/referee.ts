import { SECOND } from '../../base/duration';
import type { RolloutStatus } from '../../report/rollouts/rollout-status';

/** How long a cause that needs action, or an unknown state, must last. Many faults clear at the next retry. */
const GRACE_MS = 30 * SECOND;

/** An object's status and that of what it applied arrive on separate watches, so "live" must hold for a moment. */
const SETTLE_MS = 2 * SECOND;

export type WaitResult = 'live' | 'needs-action' | 'unknown' | 'timeout';

/** Says when a wait is over. */
export class Referee {
  private since = new Map<string, number>();

  /** `rollout` is undefined while there is no current answer. With `isLast`, no further one will come. */
  judge(
    rollout: RolloutStatus | undefined,
    now: number,
    isLast: 'fixed' | 'timeout' | undefined,
  ): WaitResult | undefined {
    const facts = rollout ? [rollout.state, ...rollout.obstacles.map(({ id }) => id)] : [];
    this.since = new Map(facts.map((fact) => [fact, this.since.get(fact) ?? now]));
    const hasStood = (fact: string, milliseconds: number) => now - (this.since.get(fact) ?? Infinity) >= milliseconds;
    if (hasStood('live', isLast ? 0 : SETTLE_MS)) return 'live';
    if (rollout?.obstacles.some(({ id }) => hasStood(id, isLast === 'fixed' ? 0 : GRACE_MS))) return 'needs-action';
    if (hasStood('unknown', isLast ? 0 : GRACE_MS) || isLast === 'fixed') return 'unknown';
    return isLast;
  }
}
