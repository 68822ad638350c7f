/** Lines that cross the gap between two columns from one height, and share a vertical track to reach theirs. */
export interface Trunk {
  readonly from: number;
  readonly to: readonly number[];
}

/** Two lines that are closer than this read as one. */
const CLEARANCE = 4;

const isStraight = ({ from, to }: Trunk) => to.every((y) => y === from);
const top = ({ from, to }: Trunk) => Math.min(from, ...to);
const bottom = ({ from, to }: Trunk) => Math.max(from, ...to);
const overlap = (a: Trunk, b: Trunk) => top(a) < bottom(b) + CLEARANCE && top(b) < bottom(a) + CLEARANCE;

const shareTheirOnlyEnd = (a: Trunk, b: Trunk) => new Set([...a.to, ...b.to]).size === 1;

/**
 * `first` comes in at a height at which `second` goes on. Unless it turns off before that one turns in, the two share a
 * stretch, and each seems to lead wherever the other does from there.
 */
function mustTurnBefore(first: Trunk, second: Trunk): boolean {
  const isHarmless = first.to.includes(first.from) && first.to.every((y) => second.to.includes(y));
  return first !== second && !isHarmless && second.to.some((y) => Math.abs(y - first.from) < CLEARANCE);
}

/** Lines cross least where the lowest turns first on the way down, and the highest on the way up. */
const turnOf = (trunk: Trunk) => (bottom(trunk) - trunk.from > trunk.from - top(trunk) ? -trunk.from : trunk.from);

/** Numbers the tracks from the left. Undefined where two lines would have to run over one another. */
export function assignTracks(trunks: readonly Trunk[]): ReadonlyMap<Trunk, number> | undefined {
  const waiting = trunks.filter((trunk) => !isStraight(trunk)).sort((a, b) => turnOf(a) - turnOf(b));
  const tracks = new Map<Trunk, number>();
  while (waiting.length > 0) {
    const next = waiting.find((trunk) => !waiting.some((other) => mustTurnBefore(other, trunk)));
    if (!next) return undefined;
    waiting.splice(waiting.indexOf(next), 1);
    // Lines to one card may share a track, since none of them leads anywhere else.
    const taken = [...tracks].filter(([other]) => overlap(other, next) && !shareTheirOnlyEnd(other, next));
    tracks.set(next, Math.max(-1, ...taken.map(([, track]) => track)) + 1);
  }
  return tracks;
}
