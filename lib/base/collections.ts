export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export const sumBy = <Item>(items: readonly Item[], of: (item: Item) => number | boolean): number =>
  items.reduce((total, item) => total + Number(of(item)), 0);

export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
export const byId = (a: { readonly id: string }, b: { readonly id: string }): number => compareText(a.id, b.id);

/** Works its value out on the first call, and then lets go of all that this took. */
export function lazy<T>(compute: (() => T) | undefined): () => T {
  let value: T;
  return () => {
    if (compute) value = compute();
    compute = undefined;
    return value;
  };
}

/** Remembers a result for as long as its key lives. */
export function perObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, { value: T }>();
  return (key) => {
    let result = results.get(key);
    if (!result) results.set(key, (result = { value: compute(key) }));
    return result.value;
  };
}

export const sameItems = <Item>(a: readonly Item[] = [], b: readonly Item[] = []): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

/** By bisection: `holds` must fail for the items before some place, and hold for all from there on. */
export function firstWhere<Item>(items: readonly Item[], holds: (item: Item) => boolean, from = 0): number {
  let [low, high] = [from, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The index of the first item of a sorted list that is not before `item`. */
export const placeIn = <Item>(sorted: readonly Item[], item: Item, compare: (a: Item, b: Item) => number): number =>
  firstWhere(sorted, (each) => compare(each, item) >= 0);
