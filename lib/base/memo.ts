/** Something that never changes, with room for what is derived from it. */
export interface Memoised {
  readonly memo: unknown[];
}

const NOTHING = Symbol('nothing');
let slots = 0;

/** Made at its full size, since an array that grows takes room for 17. */
export const newMemo = (): unknown[] => new Array<unknown>(slots);

/** Keeps a result on its subject. A WeakMap with an entry per object of a large cluster is slow to read and to collect. */
export function memoised<Subject extends Memoised, T>(compute: (subject: Subject) => T): (subject: Subject) => T {
  const slot = slots++;
  return (subject) => {
    const kept = (subject.memo[slot] ??= compute(subject) ?? NOTHING);
    return (kept === NOTHING ? undefined : kept) as T;
  };
}

const MOST_INTERNED = 100_000;
const pool = new Map<string, string>();

/** One copy of each text, so that equal ids share their memory and compare as pointers. */
export function interned(text: string): string {
  const known = pool.get(text);
  if (known !== undefined) return known;
  if (pool.size >= MOST_INTERNED) pool.clear();
  pool.set(text, text);
  return text;
}

/** For a short list that is kept for each object: one that was built by pushing has room for 17. */
export const tight = <Item>(items: readonly Item[]): Item[] => items.slice();
