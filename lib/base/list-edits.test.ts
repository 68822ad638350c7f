import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdit, editBetween, restoreLists, shortenLists } from './list-edits';

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const IDS = Array.from({ length: 24 }, (_, n) => `id-${String(n).padStart(2, '0')}`);

it('an edit turns any list into any other, sorted or not', () => {
  const list = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''));
  fc.assert(
    fc.property(list, list, (before, after) => {
      expect(applyEdit(before, editBetween(before, after))).toEqual(after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('shortened JSON is restored as it was, and its source is left alone', () => {
  const list = fc.oneof(fc.subarray(IDS, { minLength: 14 }), fc.shuffledSubarray(IDS));
  const item = fc.record({ blocks: list, inner: fc.record({ blocks: list, drop: fc.string(), put: fc.string() }) });
  let shortened = 0;
  fc.assert(
    fc.property(fc.array(item), (items) => {
      const copy = overTheWire(items);
      const short = shortenLists(items);
      if (short !== items) shortened++;
      expect(restoreLists(overTheWire(short))).toEqual(copy);
      expect(items).toEqual(copy);
    }),
    { seed: 2, numRuns: 200 },
  );
  expect(shortened).toBeGreaterThan(50);
});
