import { isFold, type Card } from '../scene/scene';
import type { Size } from './geometry';

// Chains are deep and screens are narrow, so a card is slim and has several lines.
const [NARROWEST, NARROWEST_FOLD, WIDEST] = [144, 160, 352];
const HEIGHT = 98;
const NAME_LINE = 18;
export const CARD_PADDING = 26;
/** Generous averages for Inter, at the sizes that a card uses. */
const [NAME_LETTER, CAPTION_LETTER] = [8, 7];

export const cardTitle = (card: Card): string => (isFold(card) ? card.title : card.node.name);

/** Follows from the names alone, so that status never resizes a card. A name too long for one line gets two. */
export function cardSize(card: Card): Size {
  const name = cardTitle(card).length * NAME_LETTER + CARD_PADDING;
  const captions = isFold(card) ? [card.caption] : [card.node.kind, card.node.namespace];
  const caption = Math.max(...captions.map((text) => text.length)) * CAPTION_LETTER + CARD_PADDING;
  const width = Math.min(WIDEST, Math.max(isFold(card) ? NARROWEST_FOLD : NARROWEST, name, caption));
  return { width: Math.ceil(width / 8) * 8, height: name > WIDEST ? HEIGHT + NAME_LINE : HEIGHT };
}
