import { MiniMap, useNodesData, type MiniMapNodeProps } from '@xyflow/react';
import { STATE_LOOKS } from '../ui/looks';
import type { CardNode } from './flow-elements';
import { cardState } from './scene/scene';

export function Minimap() {
  return (
    <MiniMap
      pannable
      width={160}
      height={96}
      nodeComponent={MinimapCard}
      ariaLabel="Minimap"
      className="mr-3! mb-5! overflow-hidden rounded-lg border shadow-card max-sm:mb-14!"
    />
  );
}

function MinimapCard({ id, x, y, width, height }: MiniMapNodeProps) {
  const card = useNodesData<CardNode>(id)?.data.card;
  if (!card) return null;
  const { tone } = STATE_LOOKS[cardState(card)];
  return <rect {...{ x, y, width, height }} rx={12} data-tone={tone} className="fill-tone-fill" />;
}
