import { byId } from '../../base/collections';
import type { NodeId } from '../../kube/ref';
import type { Moments } from './moments';
import { isStart, type Moment } from './start-order';

export interface Hub {
  readonly id: NodeId;
  /** How many nodes cannot start without it. */
  readonly dependents: number;
}

const MAX_HUBS = 10;
const BLOCK_WORDS = 32;

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many nodes start at or after each group. Bit sets, 1,024 nodes at a time, keep 10,000 nodes to a few megabytes. */
function countFollowers({ count, orderings }: Moments, groupOf: Int32Array): Int32Array {
  const steps = orderings
    .map(({ before, after }) => [groupOf[before] ?? 0, groupOf[after] ?? 0] as const)
    .sort((a, b) => b[0] - a[0]);
  const totals = new Int32Array(count);
  const sets = new Int32Array(count * BLOCK_WORDS);
  const add = (index: number, bits = 0) => (sets[index] = (sets[index] ?? 0) | bits);
  for (let first = 0; 2 * first < count; first += 32 * BLOCK_WORDS) {
    sets.fill(0);
    for (let bit = 0; bit < 32 * BLOCK_WORDS && 2 * (first + bit) < count; bit++)
      add((groupOf[2 * (first + bit)] ?? 0) * BLOCK_WORDS + (bit >> 5), 1 << bit);
    for (const [before, after] of steps)
      for (let word = 0; word < BLOCK_WORDS; word++) add(before * BLOCK_WORDS + word, sets[after * BLOCK_WORDS + word]);
    for (let index = 0; index < sets.length; index++) {
      const group = Math.floor(index / BLOCK_WORDS);
      if (sets[index]) totals[group] = (totals[group] ?? 0) + bitsIn(sets[index] ?? 0);
    }
  }
  return totals;
}

/** The nodes that most others depend on, of those that another node names. `groups` is in sequence. */
export function hubsOf(moments: Moments, groups: readonly Moment[][]): Hub[] {
  const groupOf = new Int32Array(moments.count);
  groups.forEach((members, index) => members.forEach((moment) => (groupOf[moment] = index)));
  const totals = countFollowers(moments, groupOf);
  const named = new Set(
    moments.orderings.flatMap(({ before, after, edge }) => (edge && isStart(after) ? moments.idOf(before) : [])),
  );
  return [...named]
    .map((id) => ({ id, dependents: (totals[groupOf[moments.start(id)] ?? 0] ?? 1) - 1 }))
    .filter(({ dependents }) => dependents > 0)
    .sort((a, b) => b.dependents - a.dependents || byId(a, b))
    .slice(0, MAX_HUBS);
}
