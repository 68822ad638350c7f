import { Handle, Position, type NodeProps } from '@xyflow/react';
import clsx from 'clsx';
import { memo, type CSSProperties } from 'react';
import { counted } from '@/lib/base/format';
import { focusOn, openFold, selectNode } from '../dashboard/navigate';
import { STATE_LOOKS } from '../ui/looks';
import { FoldFace, NodeFace, TAG } from './card-faces';
import type { CardNode } from './flow-elements';
import { CARD_PADDING, cardTitle } from './layout/card-size';
import { cardState, isFold } from './scene/scene';

/** From afar a name grows to fill its card, up to this size. */
const LARGEST_NAME = 19;
const LETTER_SHARE = 0.58;

/** A node, or a fold of many. A click selects the one and opens the other. */
export const CardView = memo(function CardView({ data, width = 0 }: NodeProps<CardNode>) {
  const { card, selected, inFocus, dimmed, tabStop, tucked, flaps } = data;
  const fold = isFold(card);
  const state = cardState(card);
  const cause = !fold && card.outlook !== undefined && !dimmed;
  const farSize = Math.max(
    14,
    Math.min(LARGEST_NAME, (width - CARD_PADDING) / (cardTitle(card).length * LETTER_SHARE)),
  );
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
      <button
        type="button"
        tabIndex={tabStop ? 0 : -1}
        data-card={card.id}
        data-node={fold ? undefined : card.id}
        data-state={state}
        data-tone={dimmed ? 'neutral' : STATE_LOOKS[state].tone}
        aria-pressed={fold ? undefined : selected}
        aria-expanded={fold ? false : undefined}
        title={fold ? 'Unfold' : [card.id, card.node.message].filter(Boolean).join('\n')}
        onClick={() => (fold ? openFold(card.id) : selectNode(card.id))}
        onDoubleClick={() => fold || focusOn(card.id)}
        style={{ '--far-size': `${farSize}px` } as CSSProperties}
        className={clsx(
          'relative flex size-full flex-col justify-center rounded-lg border pr-2 pl-3.5 text-left hover:border-muted',
          dimmed ? 'bg-canvas text-muted **:[--tone:var(--muted)]' : cause ? 'bg-tone-soft' : 'bg-surface',
          cause ? 'border-tone-fill' : dimmed ? 'border-line' : 'border-line-strong',
          (state === 'missing' || state === 'unknown') && !fold && 'border-dashed',
          fold && 'shadow-[4px_4px_0_-1px_var(--surface),4px_4px_0_0_var(--line-strong)]',
          (selected || inFocus) && 'outline-2 outline-offset-2 outline-ink',
          inFocus && !selected && 'not-focus-visible:outline-dashed',
        )}
      >
        {fold ? <FoldFace card={card} dimmed={dimmed} /> : <NodeFace card={card} dimmed={dimmed} flaps={flaps} />}
        {tucked > 1 && !fold && (
          <span className={`${TAG} right-2 -bottom-2.75 border far:-bottom-3.5 bg-surface text-muted`}>
            {counted(tucked, 'more edge')}
          </span>
        )}
      </button>
    </>
  );
});
