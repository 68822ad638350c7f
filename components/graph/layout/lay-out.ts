import { LRUCache } from 'lru-cache';
import { groupBy } from '@/lib/base/collections';
import { reachable } from '@/lib/base/traverse';
import type { Scene } from '../scene/scene';
import { cardSize } from './card-size';
import type { Layout, Size } from './geometry';
import { pack } from './pack';
import type { Engine, Part } from './part';
import { layOutSmall } from './small-layout';

const routed = (scene: Scene) => scene.edges.filter((edge) => !edge.tucked);

/** Whether a layout has a place for all of a scene, and is not mostly gaps. If so, it is kept, and no card moves. */
export const covers = ({ boxes, routes }: Layout, scene: Scene): boolean =>
  scene.cards.length * 2 >= boxes.size &&
  scene.cards.every((card) => boxes.has(card.id)) &&
  routed(scene).every((edge) => routes.has(edge.id));

/** Lays out each connected part by itself, so that a change in one leaves the shape of the others alone. */
export async function layOut(scene: Scene, room: Size, engine: Engine): Promise<Layout> {
  const parts = connectedParts(scene).map(({ cards, edges }): Part => ({
    cards: cards.map((card) => ({ id: card.id, ...cardSize(card) })),
    edges: edges.map(({ id, from, to }) => ({ id, from, to })),
  }));
  const layouts = await Promise.all(parts.map((part) => layOutPart(part, scene.shape === 'chains', engine)));
  return pack(layouts, scene.shape === 'chains' ? 'column' : 'rows', room);
}

export function connectedParts(scene: Scene) {
  const present = new Set(scene.cards.map((card) => card.id));
  const edges = routed(scene).filter(({ from, to }) => present.has(from) && present.has(to));
  const [byFrom, byTo] = [groupBy(edges, (edge) => edge.from), groupBy(edges, (edge) => edge.to)];
  const partOf = new Map<string, string>();
  for (const { id } of scene.cards) {
    if (partOf.has(id)) continue;
    const touching = (each: string) => [...(byFrom.get(each) ?? []), ...(byTo.get(each) ?? [])];
    for (const each of reachable([id], (at) => touching(at).flatMap(({ from, to }) => [from, to])))
      partOf.set(each, id);
  }
  const edgesByPart = groupBy(edges, (edge) => partOf.get(edge.from));
  return [...groupBy(scene.cards, (card) => partOf.get(card.id))].map(([part, cards]) => ({
    cards,
    edges: edgesByPart.get(part) ?? [],
  }));
}

/** Most changes leave most parts as they are. */
const smallLayouts = new LRUCache<string, Layout>({ max: 200 });

/** Chains are nearly trees. Any other picture has too many crossings for the small layout. */
function layOutPart(part: Part, isChain: boolean, engine: Engine): Layout | Promise<Layout> {
  const [only] = part.cards;
  if (only && part.edges.length === 0) {
    const { id, ...size } = only;
    return { ...size, boxes: new Map([[id, { x: 0, y: 0, ...size }]]), routes: new Map() };
  }
  if (!isChain) return engine(part);
  const key = JSON.stringify(part);
  const layout = smallLayouts.get(key) ?? layOutSmall(part);
  smallLayouts.set(key, layout);
  return layout ?? engine(part);
}
