import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOutSmall } from './small-layout';

const partOf = (pairs, widths = []) => ({
  cards: [...new Set(pairs.flat())].map((n) => ({ id: `c${n}`, width: widths[n] ?? 120, height: 82 })),
  edges: pairs.map(([to, from], n) => ({ id: `e${n}`, from: `c${from}`, to: `c${to}` })),
});

const stretchesOf = (route) => route.slice(1).map((end, n) => [route[n], end]);
const boundsOf = ([a, b]) => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});
const cuts = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const runAlong = (a, b) =>
  (a.y === b.y && !a.height && !b.height && a.x < b.x + b.width && b.x < a.x + a.width) ||
  (a.x === b.x && !a.width && !b.width && a.y < b.y + b.height && b.y < a.y + a.height);
const isOnSide = (point, box) =>
  (point.x === box.x || point.x === box.x + box.width) && point.y > box.y && point.y < box.y + box.height;

const pairs = fc.uniqueArray(
  fc.tuple(fc.nat(9), fc.nat(9)).filter(([a, b]) => a !== b),
  { minLength: 1, maxLength: 14, selector: String },
);

it('joins the right cards at right angles, through no card, and suggests no edge that is not there', () => {
  let drawn = 0;
  const property = fc.property(pairs, fc.array(fc.integer({ min: 114, max: 320 })), (pairs, widths) => {
    const part = partOf(pairs, widths);
    const { boxes, routes, height } = layOutSmall(part) ?? {};
    if (!boxes) return;
    drawn++;
    const all = [...boxes.values()];
    for (const box of all) {
      expect(all.filter((other) => cuts(box, other))).toEqual([box]);
      expect(box.y >= -1 && box.y + box.height <= height + 1).toBe(true);
    }
    const boundsAlong = ({ id }) => stretchesOf(routes.get(id)).map(boundsOf);
    const hasEdge = (to, from) => part.edges.some((edge) => edge.to === to && edge.from === from);
    for (const edge of part.edges) {
      const route = routes.get(edge.id);
      expect([isOnSide(route[0], boxes.get(edge.to)), isOnSide(route.at(-1), boxes.get(edge.from))]).toEqual([
        true,
        true,
      ]);
      expect(boundsAlong(edge).filter((line) => line.width && line.height)).toEqual([]);
      expect(boundsAlong(edge).filter((line) => all.some((box) => cuts(line, box)))).toEqual([]);
      // A reader who follows one line into another must still end at a true dependent.
      for (const other of part.edges)
        if (boundsAlong(edge).some((a) => boundsAlong(other).some((b) => runAlong(a, b))))
          expect(hasEdge(edge.to, other.from), `${edge.id} runs along ${other.id}`).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(drawn).toBeGreaterThan(450);
});

it('draws a plain chain in one row, from left to right', () => {
  const { boxes, routes } = layOutSmall(
    partOf([
      [0, 1],
      [1, 2],
    ]),
  );
  expect([...boxes.values()].map(({ x, y }) => [x, y])).toEqual([
    [0, 0],
    [144, 0],
    [288, 0],
  ]);
  expect(routes.get('e0')).toEqual([
    { x: 120, y: 41 },
    { x: 144, y: 41 },
  ]);
});

it('leaves a loop of one card, and a large part, to ELK', () => {
  expect(layOutSmall(partOf([[0, 0]]))).toBeUndefined();
  expect(layOutSmall(partOf(Array.from({ length: 61 }, (_, n) => [0, n + 1])))).toBeUndefined();
});

it('keeps many causes in their order, and joins their edges to one card on one track', () => {
  const causes = Array.from({ length: 20 }, (_, n) => n + 1);
  const { boxes, routes } = layOutSmall(
    partOf(
      causes.flatMap((n) => [
        [n, n + 100],
        [n + 100, 0],
      ]),
    ),
  );
  expect(causes.toSorted((a, b) => boxes.get(`c${a}`).y - boxes.get(`c${b}`).y)).toEqual(causes);
  expect(new Set([...routes.values()].flatMap((route) => route.slice(1, -1).map(({ x }) => x))).size).toBe(1);
});
