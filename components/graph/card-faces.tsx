import clsx from 'clsx';
import { counted, formatCount } from '@/lib/base/format';
import { countedStates } from '@/lib/report/state-counts';
import { GONE_LOOK, OUTLOOK_LOOKS, STATE_LOOKS, type Look } from '../ui/looks';
import { StateBar } from '../ui/state-bar';
import { Age } from '../ui/time';
import { FindingsBadge, NodeMarks } from './node-marks';
import { cardState, type FoldCard, type NodeCard } from './scene/scene';
import { shortWhy } from './short-why';

/** A pill on a card's border. */
export const TAG =
  'absolute flex h-4 items-center gap-1.5 rounded-full px-1.5 text-(length:--print) leading-none whitespace-nowrap empty:hidden **:text-(length:--print)';
const CAUSE_TAG = `${TAG} -top-2.75 right-1.5 bg-tone font-semibold text-surface`;
const CAPTION = 'shrink-0 truncate text-muted';
const NAME = 'line-clamp-2 shrink-0 text-[14px] leading-4.25 font-semibold break-all';

function StateWord({ icon: Icon, word }: Look) {
  return (
    <span className="flex items-center gap-1 font-medium whitespace-nowrap text-tone">
      <Icon className="size-[1em] shrink-0" aria-hidden />
      {word}
    </span>
  );
}

export function NodeFace({ card, dimmed, flaps }: { card: NodeCard; dimmed: boolean; flaps?: number }) {
  const { node, outlook, findings, app, gone } = card;
  const state = cardState(card);
  const own = !gone && state === node.state;
  return (
    <>
      <span className={clsx('absolute inset-y-2 left-0.75 w-0.75 rounded-full', dimmed ? 'bg-line' : 'bg-tone-fill')} />
      <span className={CAPTION}>{node.kind}</span>
      <span className={NAME}>{node.name}</span>
      <span className={CAPTION}>{node.namespace}</span>
      {/* An age that has no room wraps out of sight. */}
      <span className="flex h-lh shrink-0 flex-wrap justify-between gap-x-1 overflow-hidden roomy:mt-0.5">
        <StateWord {...(gone ? GONE_LOOK : STATE_LOOKS[state])} />
        {own && node.since && state !== 'ready' && state !== 'declared' && (
          <span className="hidden text-muted roomy:block">
            <Age since={node.since} />
          </span>
        )}
      </span>
      <span className={`${CAPTION} hidden roomy:block`}>{own ? shortWhy(node) : !gone && 'in one of its parts'}</span>
      {outlook && (
        <span data-tone={dimmed ? 'neutral' : OUTLOOK_LOOKS[outlook].tone} className={CAUSE_TAG}>
          Cause
        </span>
      )}
      {!gone && (
        <span className={clsx(TAG, 'border bg-surface', outlook ? '-bottom-2.75 left-1.5' : '-top-2.75 right-1.5')}>
          <NodeMarks node={node} atRisk={app?.atRisk} findings={findings} flaps={flaps} />
        </span>
      )}
    </>
  );
}

export function FoldFace({
  card: { caption, title, total, counts, causes, findings, full },
  dimmed,
}: {
  card: FoldCard;
  dimmed: boolean;
}) {
  const [worst = { state: 'unknown' as const, count: total }, ...rest] = countedStates(counts);
  return (
    <>
      <span className={CAPTION}>{caption}</span>
      <span className={NAME}>{title}</span>
      <span className="flex items-center justify-between gap-1 pr-1 roomy:mt-1">
        <StateWord {...STATE_LOOKS[worst.state]} word={`${formatCount(worst.count)} ${worst.state}`} />
        {rest.length > 0 && <span className="truncate text-muted">of {formatCount(total)}</span>}
      </span>
      <StateBar counts={counts} className={clsx('mt-1.5 mr-1 h-1', dimmed && 'opacity-40 grayscale')} />
      {causes > 0 && <span className={CAUSE_TAG}>{counted(causes, 'cause')}</span>}
      {findings && causes === 0 && (
        <span className={`${TAG} -top-2.75 right-1.5 border bg-surface`}>
          <FindingsBadge {...findings} />
        </span>
      )}
      {full && <span className={`${TAG} right-1.5 -bottom-2.75 border bg-surface text-muted`}>Too large to open</span>}
    </>
  );
}
