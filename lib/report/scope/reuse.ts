const MOST_VARIANTS = 32;
const variantsOf = new WeakMap<object, Map<string, object>>();

/**
 * Gives the same object each time `source` is narrowed to the same result, so that deltas can skip it by identity.
 * It costs a serialisation, so what needs no narrowing should not come here.
 */
export function reuse<Value extends object>(source: Value, narrowed: Value): Value {
  const variants = variantsOf.get(source) ?? new Map<string, object>();
  const key = JSON.stringify(narrowed);
  const known = variants.get(key);
  if (known) return known as Value;
  if (variants.size >= MOST_VARIANTS) variants.clear();
  variantsOf.set(source, variants.set(key, narrowed));
  return narrowed;
}

/** Maps a list and drops the undefined. When nothing changed, the result is the list itself. */
export function narrowList<Item>(list: readonly Item[], narrow: (item: Item) => Item | undefined): readonly Item[] {
  let kept: Item[] | undefined;
  list.forEach((item, index) => {
    const narrowed = narrow(item);
    if (narrowed !== item) kept ??= list.slice(0, index);
    if (narrowed !== undefined) kept?.push(narrowed);
  });
  return kept ?? list;
}

export const keepIf = <Item>(list: readonly Item[], test: (item: Item) => boolean): readonly Item[] =>
  narrowList(list, (item) => (test(item) ? item : undefined));
