import { isFold, type Card } from '../scene/scene';
import type { Size } from './geometry';

// Chains are deep and screens are narrow, so a card is as slim as its words at their largest, 14 px.
const [NARROWEST, WIDEST] = [114, 320];
export const FOLD_WIDTH = 152;
const [HEIGHT, LINE] = [82, 17];
const PADDING = 18;

/** Close upper bounds for Inter in bold, in ems. */
function letterWidth(letter: string): number {
  if (' .ijl'.includes(letter)) return 0.28;
  if ('-frt'.includes(letter)) return 0.42;
  if ('mwMW'.includes(letter)) return 0.92;
  return /[A-Z]/.test(letter) ? 0.72 : /[bdgpq\d]/.test(letter) ? 0.64 : 0.6;
}

const textWidth = (text: string) => 14 * [...text].reduce((sum, letter) => sum + letterWidth(letter), 0);
const PLAIN_TO_BOLD = 0.95;

const cardTitle = (card: Card): string => (isFold(card) ? card.title : card.node.name);

/** Follows from the names alone, so that status never resizes a card. A name too long for one line gets two. */
export function cardSize(card: Card): Size {
  const name = textWidth(cardTitle(card)) + PADDING;
  const captions = isFold(card) ? [card.caption] : [card.node.kind, card.node.namespace];
  const caption = Math.max(...captions.map(textWidth)) * PLAIN_TO_BOLD + PADDING;
  const width = Math.min(WIDEST, Math.max(isFold(card) ? FOLD_WIDTH : NARROWEST, name, caption));
  return { width: Math.ceil(width), height: name > WIDEST ? HEIGHT + LINE : HEIGHT };
}
