import type { NodeId } from '@/lib/kube/ref';
import type { EdgeType, Outlook, ReportNode, State } from '@/lib/report/report';
import type { FindingMark } from '../../findings/finding-marks';
import { worstState, type StateCounts } from '@/lib/report/state-counts';

/** No scene has more cards than this. The rest is folded, and counted. */
export const MOST_CARDS = 300;

/** Several nodes on one card. Opening it shows some more of them. */
export interface Fold {
  readonly id: string;
  readonly caption: string;
  readonly title: string;
  readonly members: readonly NodeId[];
}

/** Runs from the card that needs to the card that it needs. A pair of cards has one at most. */
export interface CanvasEdge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly type: EdgeType;
  readonly blocking: boolean;
  /** Left out of the layout, and drawn only on selection or while it blocks. */
  readonly tucked?: true;
}

/** Which cards a view has and how they are joined. It holds no status, so most deltas leave it alone. */
export interface Plan {
  readonly nodes: readonly NodeId[];
  readonly folds: readonly Fold[];
  readonly edges: readonly CanvasEdge[];
  /** What the view leaves out, in words. */
  readonly note?: string;
}

export interface NodeCard {
  readonly id: NodeId;
  readonly node: ReportNode;
  /** Set when it is a cause. */
  readonly outlook?: Outlook;
  readonly findings?: FindingMark;
}

export interface FoldCard extends Omit<Fold, 'members'> {
  readonly total: number;
  readonly counts: StateCounts;
  readonly causes: number;
}

export type Card = NodeCard | FoldCard;

/** A plan with the present status on its cards. It is small enough to go into the page. */
export interface Scene extends Pick<Plan, 'edges' | 'note'> {
  readonly cards: readonly Card[];
}

/** How often each fold has been opened. */
export type Opened = ReadonlyMap<string, number>;

export const isFold = (card: Card): card is FoldCard => !('node' in card);

export const cardState = (card: Card): State => (isFold(card) ? worstState(card.counts) : card.node.state);

/** Tells the edges that are drawn with nothing selected. Blocking brings a tucked edge out, unless it ends on a fold. */
export function shownEdges({ cards }: Scene): (edge: CanvasEdge) => boolean {
  const folds = new Set(cards.filter(isFold).map((card) => card.id));
  return ({ tucked, blocking, from, to }) => !tucked || (blocking && !folds.has(from) && !folds.has(to));
}
