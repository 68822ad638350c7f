export interface Pace {
  /** How long a change may wait for the store: what `kill -9` can lose. */
  readonly flushMs: number;
  /** How often the lease is renewed or asked for, and a quiet segment extended. */
  readonly beatMs: number;
  readonly leaseMs: number;
  /** The most that is held, compressed, for a store that is down. Past it, that time becomes a gap. */
  readonly maxWaitingBytes: number;
}

export const PACE: Pace = { flushMs: 1000, beatMs: 4000, leaseMs: 12_000, maxWaitingBytes: 8_000_000 };

/** A lease is renewed three times before it would run out, and never more seldom than usual. */
export const paceForLease = (leaseMs: number): Pace => ({
  ...PACE,
  leaseMs,
  beatMs: Math.min(leaseMs / 3, PACE.beatMs),
  flushMs: Math.min(leaseMs / 3, PACE.flushMs),
});
