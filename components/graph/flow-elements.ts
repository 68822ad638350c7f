import { Position, type Edge, type Node } from '@xyflow/react';
import { sameJson } from '@/lib/report/same-json';
import type { Box, Layout, Point } from './layout/geometry';
import { highlightChain } from './scene/highlight';
import { shownLinks, type Card, type Link, type Scene } from './scene/scene';

export type CardData = {
  card: Card;
  selected: boolean;
  inFocus: boolean;
  dimmed: boolean;
  tabStop: boolean;
  tucked: number;
  flaps?: number;
};
export type LinkData = { link: Link; route?: readonly Point[]; dimmed: boolean };
export type CardNode = Node<CardData, 'card'>;
export type LinkEdge = Edge<LinkData, 'link'>;

interface Marks {
  readonly selected?: string;
  /** The focus view's own node. All that is drawn is its chain, so selecting it dims nothing. */
  readonly focus?: string;
  readonly flapping: ReadonlyMap<string, number>;
}

// React Flow renders again whatever is a new object, so an element that did not change is handed back as it was.
const known = new WeakMap<Layout, Map<string, CardNode | LinkEdge>>();

function reuse<Element extends CardNode | LinkEdge>(layout: Layout, element: Element): Element {
  const elements = known.get(layout) ?? new Map<string, CardNode | LinkEdge>();
  known.set(layout, elements);
  const before = elements.get(element.id);
  if (before && sameJson(before.data, element.data)) return before as Element;
  elements.set(element.id, element);
  return element;
}

/** The cards that have a place in the layout, and the links to draw between them. */
export function flowElements(scene: Scene, layout: Layout, { selected, focus, flapping }: Marks) {
  const cards = scene.cards.filter((card) => layout.boxes.has(card.id));
  const present = new Set(cards.map((card) => card.id));
  const links = scene.links.filter(({ from, to }) => present.has(from) && present.has(to));
  const chain = selected && selected !== focus && present.has(selected) ? highlightChain(links, selected) : undefined;
  const tabStop = [selected, focus, cards[0]?.id].find((id) => id && present.has(id));
  const isShown = shownLinks(scene);
  const isDrawn = (link: Link) => isShown(link) || link.from === selected || link.to === selected;
  const hiddenAt = new Map<string, number>();
  for (const link of links) if (!isDrawn(link)) hiddenAt.set(link.to, (hiddenAt.get(link.to) ?? 0) + 1);

  const nodes = cards.map((card) => {
    const data = {
      card,
      selected: card.id === selected,
      inFocus: card.id === focus,
      dimmed: chain !== undefined && !chain.cards.has(card.id),
      tabStop: card.id === tabStop,
      tucked: hiddenAt.get(card.id) ?? 0,
      flaps: flapping.get(card.id),
    };
    return reuse(layout, cardNode(data, layout.boxes.get(card.id) as Box));
  });
  const edges = links.filter(isDrawn).map((link) => {
    const dimmed = chain !== undefined && !chain.links.has(link.id) && link.from !== selected && link.to !== selected;
    return reuse(layout, linkEdge({ link, route: layout.routes.get(link.id), dimmed }));
  });
  // Links share stretches of their routes, and the one that matters must lie on top.
  const prominence = ({ data }: LinkEdge) => (data?.dimmed ? 0 : 2) + (data?.link.blocking ? 1 : 0);
  return { nodes, edges: edges.sort((a, b) => prominence(a) - prominence(b)) };
}

// With sizes and handles given, React Flow measures nothing before it draws.
const cardNode = (data: CardData, { x, y, width, height }: Box): CardNode => ({
  id: data.card.id,
  type: 'card',
  data,
  position: { x, y },
  width,
  height,
  measured: { width, height },
  handles: [
    { type: 'target', position: Position.Left, x: 0, y: height / 2, width: 0, height: 0 },
    { type: 'source', position: Position.Right, x: width, y: height / 2, width: 0, height: 0 },
  ],
  style: { pointerEvents: 'all' },
  domAttributes: { 'aria-roledescription': undefined },
});

const linkEdge = (data: LinkData): LinkEdge => ({
  id: data.link.id,
  type: 'link',
  source: data.link.to,
  target: data.link.from,
  data,
  domAttributes: { 'aria-hidden': true },
});
