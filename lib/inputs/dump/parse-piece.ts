import { fields, isFields } from '@/lib/kube/fields';
import { parseYaml, type AliasBudget } from './parse-yaml';
import { countLines, CUT_OFF, ReadError } from './read-error';
import type { Piece } from './split-documents';

/** What a document holds, with Lists unwrapped. */
export interface Item {
  readonly value: unknown;
  readonly line: number;
  /** Set where something after the item, such as a closing bracket, shows that it is whole. */
  readonly whole: boolean;
}

export function* parsePiece(piece: Piece, budget: AliasBudget): Generator<Item> {
  const { text, line, format } = piece;
  if (format === 'json') return yield* unwrap(parseJson(piece, budget), line, true);
  const list = /^items: *\n(?=- )/m.exec(text);
  if (list && !/[:-] &\w+\s/.test(text)) return yield* parseList(piece, list.index + list[0].length, budget);
  for (const value of parseYaml(text, { line, budget })) yield* unwrap(value, line, false);
}

function parseJson({ text, line }: Piece, budget: AliasBudget): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseYaml(text.trimStart(), { line, budget })[0];
  }
}

/** Parses a List item by item, which takes a fraction of the memory and gives each item its line. */
function* parseList({ text, line }: Piece, first: number, budget: AliasBudget): Generator<Item> {
  const afterItems = /\n(?=[^\s#-])/g;
  afterItems.lastIndex = first;
  const end = (afterItems.exec(text)?.index ?? text.length - 1) + 1;
  const gap = '\n'.repeat(countLines(text, first, end));
  const [frame] = parseYaml(text.slice(0, first) + gap + text.slice(end), { line, budget });
  checkList(frame, line + countLines(text.trimEnd()));

  let itemLine = line + countLines(text, 0, first);
  for (let start = first; start < end;) {
    const next = text.indexOf('\n- ', start);
    const stop = next < 0 || next >= end ? end : next + 1;
    const [items] = parseYaml(text.slice(start, stop), { line: itemLine, budget });
    yield* unwrap({ ...fields(frame), items }, itemLine, stop < text.length);
    itemLine += countLines(text, start, stop);
    start = stop;
  }
}

function checkList(list: unknown, line: number): void {
  const { apiVersion, kind, metadata } = fields(list);
  // kubectl sorts keys, so `kind: List` comes after the items.
  if (apiVersion && !String(kind).endsWith('List'))
    throw new ReadError(`the List has no "kind: List" line: ${CUT_OFF}`, line);
  if (fields(metadata).continue)
    throw new ReadError('this is only one page of a longer List. Make the dump with kubectl get', line);
}

function* unwrap(value: unknown, line: number, whole: boolean): Generator<Item> {
  if (value == null) return;
  if (Array.isArray(value)) {
    for (const item of value) yield* unwrap(item, line, whole);
  } else if (isFields(value) && 'items' in value && !fields(value.metadata).name) {
    checkList(value, line);
    // The API server leaves the type out of the items of a list such as PodList.
    const kind = typeof value.kind === 'string' ? value.kind.slice(0, -'List'.length) : '';
    for (const item of [value.items].flat())
      yield* unwrap(kind && isFields(item) ? { apiVersion: value.apiVersion, kind, ...item } : item, line, whole);
  } else yield { value, line, whole };
}
