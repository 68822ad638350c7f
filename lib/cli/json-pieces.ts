/** The fields of a Report, or of an answer that holds Reports, whose lists can grow without bound. */
const OPENED = new Set(['clusters', 'report', 'nodes', 'edges', 'causes', 'chains']);

/** What `JSON.stringify` gives, in pieces. The Report of a large outage is longer than any string can be. */
export function* jsonPieces(value: unknown, indent: string, depth = 0, isOpened = true): Generator<string> {
  const newline = (level: number) => (indent ? `\n${indent.repeat(level)}` : '');
  const isList = Array.isArray(value);
  const entries = isOpened && typeof value === 'object' && value !== null ? Object.entries(value) : [];
  const written = entries.filter(([, item]) => isList || item !== undefined);
  if (!written.length) return yield JSON.stringify(value ?? null, null, indent).replaceAll('\n', newline(depth));
  for (const [index, [name, item]] of written.entries()) {
    const key = isList ? '' : `${JSON.stringify(name)}:${indent && ' '}`;
    yield `${index ? ',' : isList ? '[' : '{'}${newline(depth + 1)}${key}`;
    yield* jsonPieces(item, indent, depth + 1, isList ? item?.report !== undefined : OPENED.has(name));
  }
  yield `${newline(depth)}${isList ? ']' : '}'}`;
}
