import clsx from 'clsx';
import { counted, formatCount } from '@/lib/base/format';
import type { State } from '@/lib/report/report';
import { countedStates } from '@/lib/report/state-counts';
import { OUTLOOK_LOOKS, STATE_LOOKS } from '../ui/looks';
import { StateBar } from '../ui/state-bar';
import { Age } from '../ui/time';
import { NodeMarks } from './node-marks';
import type { FoldCard, NodeCard } from './scene/scene';
import { shortWhy } from './short-why';

/** A pill on a card's border. */
export const TAG =
  'absolute flex h-4.5 items-center gap-1.5 rounded-full px-1.5 text-2xs whitespace-nowrap empty:hidden far:scale-120';
const CAUSE_TAG = `${TAG} -top-2.75 far:-top-3.25 bg-tone font-semibold text-surface`;
const CAPTION = 'truncate text-2xs leading-3.75 text-muted far:text-[0.8125rem] far:leading-4.25';
const NAME =
  'line-clamp-2 text-base leading-4.5 font-semibold break-all far:text-(length:--far-size) far:leading-[1.25]';

function StateWord({ state, children }: { state: State; children: string }) {
  const Icon = STATE_LOOKS[state].icon;
  return (
    <span className="flex items-center gap-1 font-medium whitespace-nowrap text-tone far:text-[0.9375rem] far:leading-5">
      <Icon className="size-[1.1em] shrink-0" aria-hidden />
      {children}
    </span>
  );
}

export function NodeFace({ card, dimmed, flaps }: { card: NodeCard; dimmed: boolean; flaps?: number }) {
  const { node, outlook, findings } = card;
  return (
    <>
      <span className={clsx('absolute inset-y-2 left-1 w-0.75 rounded-full', dimmed ? 'bg-line' : 'bg-tone-fill')} />
      <span className={CAPTION}>{node.kind}</span>
      <span className={NAME}>{node.name}</span>
      <span className={CAPTION}>{node.namespace}</span>
      <span className="mt-1 flex justify-between gap-1 text-xs">
        <StateWord state={node.state}>{STATE_LOOKS[node.state].word}</StateWord>
        {node.since && node.state !== 'ready' && node.state !== 'declared' && (
          <span className="text-2xs text-muted far:hidden">
            <Age since={node.since} />
          </span>
        )}
      </span>
      <span className="truncate text-2xs leading-3.75 text-muted far:hidden">{shortWhy(node)}</span>
      {outlook && (
        <span data-tone={dimmed ? 'neutral' : OUTLOOK_LOOKS[outlook].tone} className={`${CAUSE_TAG} right-2.5`}>
          Cause
        </span>
      )}
      <span
        className={clsx(
          TAG,
          'right-2.5 origin-right border bg-surface *:text-2xs',
          outlook ? '-bottom-2.75' : '-top-2.75 far:-top-3.25',
        )}
      >
        <NodeMarks node={node} findings={findings} flaps={flaps} />
      </span>
    </>
  );
}

export function FoldFace({
  card: { caption, title, total, counts, causes },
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
      <span className="mt-1 flex items-baseline justify-between gap-1 pr-1 text-xs">
        <StateWord state={worst.state}>{`${formatCount(worst.count)} ${worst.state}`}</StateWord>
        {rest.length > 0 && <span className="text-2xs whitespace-nowrap text-muted">of {formatCount(total)}</span>}
      </span>
      <StateBar counts={counts} className={clsx('mt-2 mr-1 h-1', dimmed && 'opacity-40 grayscale')} />
      {causes > 0 && <span className={`${CAUSE_TAG} right-2.5`}>{counted(causes, 'cause')}</span>}
    </>
  );
}
