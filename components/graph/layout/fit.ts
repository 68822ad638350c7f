import { groupFold } from '../scene/grouping';
import { byNamespace, foldScene, HEALTHY, healthyTogether, isHealthy, UNFOLDED, type Folding } from '../scene/folding';
import { isFold, type Opened, type Scene } from '../scene/scene';
import { FOLD_WIDTH } from './card-size';
import { fitsIn, stretch, type Layout, type Size } from './geometry';
import { connectedParts, covers, layOut } from './lay-out';
import type { Engine } from './part';

/** Cards that are this much larger have room for their line of why. */
const ROOMY = 1.25;
const COLUMN_GAP = 40;
/** It opens as a group does, and so leaves the others folded. */
const LOWER_ROWS = { id: groupFold('*'), caption: 'Other groups' };

export interface Fitted {
  readonly layout: Layout;
  readonly folding: Folding;
  readonly roomy: boolean;
}

interface FitRequest {
  /** The largest picture whose text can still be read. */
  readonly room: Size;
  readonly opened: Opened;
  /** A card that is never folded. */
  readonly pinned?: string;
  readonly focus?: string;
}

/** The far end of each chain that runs over the edge, on one card. */
function tailsOf(scene: Scene, { boxes }: Layout, { room, pinned, focus }: FitRequest): Folding {
  // A card with no box is in a tail already.
  const endOf = ({ id }: { id: string }) => (boxes.get(id)?.x ?? Infinity) + (boxes.get(id)?.width ?? 0);
  const tails = connectedParts(scene).flatMap(({ cards }) => {
    const tail = cards.filter((card) => endOf(card) > room.width - FOLD_WIDTH - COLUMN_GAP);
    const stays = tail.some((card) => card.id === pinned || card.id === focus || (!isFold(card) && card.outlook));
    if (stays || cards.every((card) => endOf(card) <= room.width)) return [];
    const label = { id: `more:tail:${cards[0]?.id}`, caption: 'Further downstream' };
    return tail.map(({ id }) => [id, label] as const);
  });
  return { into: new Map(tails) };
}

/** The last cards of a grid that runs over the bottom edge, on one card. Trouble is at the top, and goes last. */
function lowerRows(scene: Scene, { layout, folding }: Omit<Fitted, 'roomy'>, { room, pinned }: FitRequest): Folding {
  const inSight = [...layout.boxes].filter(([, box]) => box.y + box.height <= room.height);
  const kept = new Set([...inSight.slice(0, -1).map(([id]) => id), pinned]);
  const hidden = scene.cards.filter(({ id }) => !kept.has(folding.into.get(id)?.id ?? id));
  return { ...folding, into: new Map([...folding.into, ...hidden.map(({ id }) => [id, LOWER_ROWS] as const)]) };
}

/** What the viewer has unfolded stays so, at any size. */
function asOpened(scene: Scene, { opened, pinned }: FitRequest): Folding {
  if (scene.shape === 'groups') return { ...UNFOLDED, loose: 'folds' };
  const inGroups = scene.shape === 'apps' && [...opened.keys()].some((id) => id.startsWith(groupFold('')));
  return inGroups ? { ...byNamespace(scene, opened, pinned), loose: 'folds' } : UNFOLDED;
}

type Step = (last: Omit<Fitted, 'roomy'>) => Folding;

/** The ways to make a picture smaller, from the one that hides least. */
function stepsFor(scene: Scene, request: FitRequest): Step[] {
  const { opened, pinned } = request;
  if (opened.size > 0) return [({ folding }) => (folding.loose ? { ...folding, loose: 'cards' } : folding)];
  const tails: Step = ({ layout, folding }) => {
    const longer = tailsOf(scene, layout, request);
    return longer.into.size > folding.into.size ? longer : folding;
  };
  // A tail can push a card that waits for it past the edge in turn.
  if (scene.shape === 'chains' || scene.shape === 'focus') return [tails, tails];
  const rows: Step = (last) => lowerRows(scene, last, request);
  if (scene.shape === 'groups') return [() => ({ ...UNFOLDED, loose: 'folds' }), rows];
  if (scene.shape !== 'apps') return [];
  const hasCause = scene.cards.some((card) => !isFold(card) && card.outlook);
  const groups = byNamespace(scene, opened, pinned);
  const grid: Folding = { ...groups, loose: 'folds' };
  return [...(hasCause ? [() => healthyTogether(scene, pinned)] : []), () => groups, () => grid, rows];
}

/** Lays a scene out, and folds it until it fits its room. What is still too large runs over the edge. */
export async function fit(scene: Scene, request: FitRequest, engine: Engine): Promise<Fitted> {
  const { room, opened } = request;
  const place = (folding: Folding) => layOut(foldScene(scene, folding), room, engine);
  let folding = opened.size > 0 ? asOpened(scene, request) : UNFOLDED;
  let layout = await place(folding);
  for (const step of stepsFor(scene, request)) {
    if (fitsIn(layout, room)) break;
    const next = step({ layout, folding });
    if (next !== folding) [folding, layout] = [next, await place(next)];
  }
  const larger = stretch(layout, ROOMY);
  const roomy = fitsIn(larger, room);
  return { layout: roomy ? larger : layout, folding, roomy };
}

/** Whether a later scene can be drawn in the same places, with no trouble hidden among the healthy. */
export const suits = ({ layout, folding }: Fitted, scene: Scene): boolean =>
  covers(layout, foldScene(scene, folding)) &&
  scene.cards.every((card) => folding.into.get(card.id) !== HEALTHY || isHealthy(card));
