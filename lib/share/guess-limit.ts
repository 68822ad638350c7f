import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';

export const FREE_MISSES = 20;
export const WINDOW_SECONDS = 60;
const HOLD_MS = 1000;

export interface GuessLimit {
  /** False for a guess from an address that has missed too often. */
  admits(address: string, hash: string): Promise<boolean>;
  missed(address: string): void;
}

/**
 * An address that keeps missing is slowed down, not shut out: a whole office may share it in an incident.
 * Its requests are held and checked together, so each takes up to a second and all cost one query.
 */
export function guessLimit(validHashes: () => Promise<ReadonlySet<string>>): GuessLimit {
  const misses = new LRUCache<string, number>({ max: 10_000, ttl: WINDOW_SECONDS * 1000, noUpdateTTL: true });
  const missesOf = (address: string) => misses.get(address) ?? 0;
  let round: Promise<ReadonlySet<string>> | undefined;

  return {
    async admits(address, hash) {
      if (missesOf(address) < FREE_MISSES) return true;
      round ??= setTimeout(HOLD_MS).then(() => {
        round = undefined;
        return validHashes();
      });
      return (await round).has(hash);
    },
    missed: (address) => void misses.set(address, missesOf(address) + 1),
  };
}
