import { groupBy } from '@/lib/base/collections';
import { type Columns, inColumns, type Slot } from './columns';
import type { Layout, Point } from './geometry';
import type { Part } from './part';
import { assignTracks } from './tracks';

/** With more edges than this, ELK draws the clearer picture. */
const MOST_EDGES = 60;
const [MARGIN, TRACK_GAP] = [12, 6];
/** An edge that runs back keeps above those that run forward. */
const BACK_OFFSET = -20;

interface Line {
  readonly id: string;
  readonly left: Slot;
  readonly runsBack: boolean;
  /** Its height at each column that it touches. */
  readonly heights: readonly number[];
}

/** For the gap after each column, the x of the track that each line takes there, and the x of each column. */
function spaceColumns(lines: readonly Line[], slots: readonly Slot[]) {
  const columns = groupBy(slots, ({ column }) => column);
  const [lefts, turns] = [[0], [] as Map<Line, number>[]];
  for (let column = 0; column < Math.max(...columns.keys()); column++) {
    const heightsOf = ({ left, heights }: Line) => (column < left.column ? [] : heights.slice(column - left.column));
    const crossing = lines.filter((line) => heightsOf(line).length > 1);
    const trunks = [...groupBy(crossing, (line) => heightsOf(line)[0] as number)].map(([from, members]) => ({
      from,
      to: members.map((line) => heightsOf(line)[1] as number),
      members,
    }));
    const tracks = assignTracks(trunks);
    if (!tracks) return undefined;
    const first = (lefts[column] ?? 0) + Math.max(0, ...(columns.get(column) ?? []).map(({ width }) => width)) + MARGIN;
    const xOf = (track = 0) => first + track * TRACK_GAP;
    turns.push(new Map(trunks.flatMap((trunk) => trunk.members.map((line) => [line, xOf(tracks.get(trunk))]))));
    lefts.push(xOf(Math.max(0, ...tracks.values())) + MARGIN);
  }
  return { lefts, turns };
}

function routed(part: Part, { slots, lanes, height }: Columns): Layout | undefined {
  const lines = part.edges.map(({ id, from, to }): Line => {
    const [start, end] = [slots.get(to), slots.get(from)] as [Slot, Slot];
    const runsBack = start.column > end.column;
    const [left, right, offset] = runsBack ? [end, start, BACK_OFFSET] : [start, end, 0];
    return { id, left, runsBack, heights: [left.y + offset, ...(lanes.get(id) ?? []), right.y + offset] };
  });
  const spaced = spaceColumns(lines, [...slots.values()]);
  if (!spaced) return undefined;
  const leftOf = (column: number) => spaced.lefts[column] ?? 0;

  function routeOf(line: Line): Point[] {
    const { left, heights, runsBack } = line;
    const corners = heights.slice(1).flatMap((y, step) => {
      const [x, before] = [spaced?.turns[left.column + step]?.get(line) ?? 0, heights[step] ?? 0];
      return y === before ? [] : [before, y].map((each) => ({ x, y: each }));
    });
    const start = { x: leftOf(left.column) + left.width, y: heights[0] ?? 0 };
    const route = [start, ...corners, { x: leftOf(left.column + heights.length - 1), y: heights.at(-1) ?? 0 }];
    return runsBack ? route.reverse() : route;
  }

  const boxes = new Map(
    [...slots].map(([id, { column, y, ...size }]) => [id, { x: leftOf(column), y: y - size.height / 2, ...size }]),
  );
  const width = Math.max(...[...boxes.values()].map((box) => box.x + box.width));
  return { width, height, boxes, routes: new Map(lines.map((line) => [line.id, routeOf(line)])) };
}

/**
 * Lays out a small part with right-angled edges, in milliseconds and on the server too. ELK is 1.5 MB of script and
 * 50 MB of memory. Undefined for a part that needs it.
 */
export function layOutSmall(part: Part): Layout | undefined {
  if (part.edges.length > MOST_EDGES || part.edges.some(({ from, to }) => from === to)) return undefined;
  // Cards in rows read best. Where two edges then cross between the same two rows, the cards are staggered.
  return routed(part, inColumns(part, 'top')) ?? routed(part, inColumns(part, 'middle'));
}
