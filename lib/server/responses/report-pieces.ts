import type { Report } from '../../report/report';
import { Piece } from './splicer';

const LONGEST_RUN = 300;
const COMMA = new Piece(',');

/** Reports of one cluster share most of their nodes and edges. A run of them is known by its first, and goes when that does. */
const runs = new WeakMap<object, { readonly rest: readonly object[]; readonly piece: Piece }>();

function runAt(items: readonly object[], start: number, first: object) {
  const known = runs.get(first);
  if (known?.rest.every((item, index) => item === items[start + 1 + index])) return known;
  const ahead = items.slice(start + 1, start + LONGEST_RUN);
  // Ending where a known run begins brings the runs back into step after an item came or went.
  const next = ahead.findIndex((item) => runs.has(item));
  const rest = next < 0 ? ahead : ahead.slice(0, next);
  const run = { rest, piece: new Piece(JSON.stringify([first, ...rest]).slice(1, -1)) };
  runs.set(first, run);
  return run;
}

/** A Report as JSON, with its nodes and edges last. Only the runs of them that are new are encoded. */
export function* reportPieces({ nodes, edges, ...head }: Report): Generator<Piece> {
  yield new Piece(JSON.stringify(head).slice(0, -1));
  for (const [name, items] of Object.entries({ nodes, edges })) {
    yield new Piece(`,"${name}":[`);
    for (let start = 0, first = items[0]; first; first = items[start]) {
      if (start > 0) yield COMMA;
      const { rest, piece } = runAt(items, start, first);
      yield piece;
      start += 1 + rest.length;
    }
    yield new Piece(']');
  }
  yield new Piece('}');
}
