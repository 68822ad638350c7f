// Forgiving readers: a field that is absent or of the wrong type reads as empty.

export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = Object.freeze({});
const NO_ITEMS: readonly never[] = Object.freeze([]);

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fields = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);
export const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NO_ITEMS);
export const records = (value: unknown): readonly Fields[] =>
  Array.isArray(value) ? value.filter(isFields) : NO_ITEMS;
export const text = (value: unknown): string => (typeof value === 'string' ? value : '');
export const texts = (value: unknown): string[] => list(value).filter((item) => typeof item === 'string');
export const integer = (value: unknown): number | undefined =>
  Number.isInteger(value) ? (value as number) : undefined;

/** Milliseconds since the epoch. */
export function time(value: unknown): number | undefined {
  const parsed = typeof value === 'string' ? Date.parse(value) : NaN;
  return Number.isNaN(parsed) ? undefined : parsed;
}

export function at(value: unknown, ...path: string[]): unknown {
  let current = value;
  for (const key of path) current = fields(current)[key];
  return current;
}

export function textFields(value: unknown): Readonly<Record<string, string>> {
  const all = fields(value);
  const isText = (item: unknown) => typeof item === 'string';
  return (
    Object.values(all).every(isText) ? all : Object.fromEntries(Object.entries(all).filter(([, item]) => isText(item)))
  ) as Record<string, string>;
}
