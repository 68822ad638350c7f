// In an outage each cause lists all that it holds up, and each of those lists every cause. The lists are nearly alike.

/** How one list of texts becomes another. */
export interface ListEdit {
  /** Indexes into the old list. */
  readonly drop: readonly number[];
  /** Texts with their indexes in the new list. */
  readonly put: readonly (readonly [number, string])[];
}

/** Right for any two lists. It is shortest where both are sorted, or differ in one place. */
export function editBetween(before: readonly string[], after: readonly string[]): ListEdit {
  const edit = { drop: [] as number[], put: [] as [number, string][] };
  if (before === after) return edit;
  let [oldEnd, newEnd] = [before.length, after.length];
  while (oldEnd > 0 && newEnd > 0 && before[oldEnd - 1] === after[newEnd - 1])
    [oldEnd, newEnd] = [oldEnd - 1, newEnd - 1];
  for (let [from, to] = [0, 0]; from < oldEnd || to < newEnd;) {
    const old = from < oldEnd ? before[from] : undefined;
    const next = to < newEnd ? after[to] : undefined;
    if (old === next) [from, to] = [from + 1, to + 1];
    else if (next === undefined || (old !== undefined && old < next)) edit.drop.push(from++);
    else edit.put.push([to++, next]);
  }
  return edit;
}

/** An empty edit gives the list itself, so that equal lists share their memory. */
export function applyEdit(before: readonly string[], { drop, put }: ListEdit): readonly string[] {
  if (!drop.length && !put.length) return before;
  const after: string[] = [];
  let [dropped, added] = [0, 0];
  for (let from = 0; from <= before.length; from++) {
    for (let next = put[added]; next?.[0] === after.length; next = put[++added]) after.push(next[1]);
    if (drop[dropped] === from) dropped++;
    else if (from < before.length) after.push(before[from] as string);
  }
  return after;
}

declare const ORIGINAL: unique symbol;

/** JSON in which long lists of texts may stand as edits. Only `restoreLists` reads it. */
export interface Shortened<Value> {
  readonly [ORIGINAL]: Value;
}

const LONG = 16;

const isLongList = (value: unknown): value is readonly string[] =>
  Array.isArray(value) && value.length >= LONG && value.every((item) => typeof item === 'string');

const isEdit = (value: object): value is ListEdit =>
  'drop' in value && 'put' in value && Array.isArray(value.drop) && Array.isArray(value.put);

/** Walks JSON in the order in which it is written, and copies only what holds something that `replace` changed. */
function replaceFields(value: unknown, replace: (field: object, name: string) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  let copy: Record<string, unknown> | undefined;
  for (const name of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const field = fields[name];
    if (typeof field !== 'object' || field === null) continue;
    const replaced = (typeof name === 'string' && replace(field, name)) || replaceFields(field, replace);
    if (replaced !== field) (copy ??= Object.assign(Array.isArray(value) ? [] : {}, fields))[name] = replaced;
  }
  return copy ?? value;
}

/** Writes each long list as an edit of the last one under the same name, where that is shorter. */
export function shortenLists<Value>(value: Value): Shortened<Value> {
  const last = new Map<string, readonly string[]>();
  return replaceFields(value, (field, name) => {
    const before = last.get(name);
    if (field !== before && !isLongList(field)) return undefined;
    const list = field as readonly string[];
    last.set(name, list);
    const edit = before && editBetween(before, list);
    return edit && edit.drop.length + edit.put.length < list.length / 2 ? edit : list;
  }) as Shortened<Value>;
}

export function restoreLists<Value>(shortened: Shortened<Value>): Value {
  const last = new Map<string, readonly string[]>();
  return replaceFields(shortened, (field, name) => {
    const list = isEdit(field) ? applyEdit(last.get(name) ?? [], field) : isLongList(field) ? field : undefined;
    if (list) last.set(name, list);
    return list;
  }) as Value;
}
