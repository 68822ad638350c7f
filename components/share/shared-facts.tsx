'use client';

import type { ReactNode } from 'react';
import { durationInWords } from '@/lib/base/format-duration';
import { useNow } from '../ui/clock';
import { Moment } from '../ui/time';
import type { LinkPage } from './link-page';
import { type Answer, WILL_IT_CLEAR } from './plain-words';

function Fact({ question, answer: [short, more] }: { question: string; answer: readonly [ReactNode, ReactNode] }) {
  return (
    <div className="px-4 py-3 @lg:flex @lg:items-baseline @lg:gap-4">
      <dt className="shrink-0 text-muted @lg:w-40">{question}</dt>
      <dd className="min-w-0 text-[0.9375rem] leading-6 wrap-anywhere">
        <strong className="block font-semibold">{short}</strong> <span className="text-base">{more}</span>
      </dd>
    </div>
  );
}

function Lasted({ since }: { since: string }) {
  return `For ${durationInWords(useNow() - Date.parse(since))}.`;
}

/** The three things that a manager asks. */
export function SharedFacts({ summary, affected }: { summary: LinkPage['summary']; affected: Answer }) {
  const { since, verdict } = summary;
  const when = since
    ? ([
        <Lasted key="for" since={since} />,
        <span key="since">
          Since <Moment at={since} />.
        </span>,
      ] as const)
    : (['Not known.', ''] as const);
  return (
    <dl className="divide-y border-t">
      <Fact question="What is affected?" answer={affected} />
      <Fact question="Since when?" answer={when} />
      <Fact question="Will it clear by itself?" answer={WILL_IT_CLEAR[verdict]} />
    </dl>
  );
}
