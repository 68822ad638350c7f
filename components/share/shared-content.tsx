'use client';

import { Camera, Radio, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SharedView } from '@/lib/api/share-link';
import { StaleBanner } from '../live/stale-banner';
import { Badge } from '../ui/badge';
import { ClockProvider } from '../ui/clock';
import { Moment } from '../ui/time';
import type { LinkPage, PageNumbers } from './link-page';
import { scopeWords, titleOf } from './plain-words';
import { SharedCauses } from './shared-causes';
import { SharedFacts } from './shared-facts';
import { SharedNodes } from './shared-nodes';
import { SharedRollout } from './shared-rollout';
import { STATUS_LOOKS } from './status-looks';
import { WholeWords } from './whole-words';

export interface SharedContentProps {
  /** Its Report is not read. */
  shared: SharedView;
  page: LinkPage;
  numbers?: PageNumbers;
}

/** What a link shows: on its page, in its maker's preview and in the downloaded file. */
export function SharedContent({ shared, page, numbers }: SharedContentProps) {
  const { mode, note, view, pinned = 0 } = shared;
  const { connection, clock } = view;
  const { summary, nodeCount, causes, nodes, rollout } = page;
  const isLive = mode === 'live' && connection.state === 'live';
  return (
    <ClockProvider clock={clock}>
      <div data-stale={isLive ? undefined : ''} className="@container space-y-6">
        <div className="space-y-2">
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere @lg:text-2xl">{titleOf(shared)}</h1>
          <p className="flex items-start gap-1.5 wrap-anywhere text-muted">
            <Freshness {...shared} />
          </p>
          {note && (
            <p className="mt-3 border-l-2 border-line-strong pl-3 text-base wrap-anywhere whitespace-pre-line">
              {note}
            </p>
          )}
        </div>
        <section aria-label="Summary" className="overflow-hidden rounded-lg border bg-surface shadow-card">
          <StaleBanner connection={connection} />
          <Headline summary={summary} old={connection.state === 'stale'}>
            {!summary.affected && summary.detail} {summary.also}
            {view.refusal?.message}
            {nodeCount === undefined && !view.refusal && connection.problem?.message}
            {nodeCount === 0 &&
              'The objects in this link no longer exist, or its creator is no longer allowed to see them.'}
          </Headline>
          {summary.affected && <SharedFacts summary={summary} affected={summary.affected} />}
        </section>
        {causes.total > 0 && <SharedCauses causes={causes} numbers={numbers} />}
        {rollout && rollout.total > 0 && <SharedRollout rollout={rollout} />}
        {nodes && !!nodeCount && <SharedNodes nodes={nodes} numbers={numbers} vanished={pinned - nodeCount} />}
      </div>
    </ClockProvider>
  );
}

function Freshness(shared: SharedView) {
  const {
    mode,
    view: { cluster, origin, connection, clock },
  } = shared;
  const Icon =
    mode === 'frozen' || connection.state === 'fixed' ? Camera : connection.state === 'live' ? Radio : WifiOff;
  const place = origin === 'recording' ? 'the demo, which is a recording' : cluster;
  return (
    <>
      <Icon className="mt-0.75 size-3.5 shrink-0" aria-hidden />
      {mode === 'frozen' || connection.state === 'fixed' ? (
        <span>
          Frozen view of {place}, as of <Moment at={clock.now} />. It does not update. {scopeWords(shared)}
        </span>
      ) : (
        <span>
          {connection.state === 'live' ? `Live view of ${place}. It updates by itself.` : `No contact with ${place}.`}{' '}
          {scopeWords(shared)}
        </span>
      )}
    </>
  );
}

function Headline({
  summary: { verdict, sentence },
  old,
  children,
}: {
  summary: LinkPage['summary'];
  old: boolean;
  children: ReactNode;
}) {
  const look = STATUS_LOOKS[verdict];
  return (
    <div data-verdict={verdict} data-tone={look.tone} className="space-y-1 bg-tone-soft px-4 py-3.5">
      <Badge {...look} quiet />
      <p role="status" className="text-lg leading-6 font-semibold tracking-tight wrap-anywhere">
        {old && 'Last known: '}
        <WholeWords text={`${sentence}.`} />
      </p>
      <p className="wrap-anywhere">{children}</p>
    </div>
  );
}
