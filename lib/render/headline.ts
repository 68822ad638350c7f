import { counted, formatCount } from '../base/format';
import { needsFixing } from '../report/attention';
import type { Digest } from '../report/digest';
import { totalOf } from '../report/state-counts';
import { attentionClause } from './attention-words';

export interface Headline {
  readonly tone: 'danger' | 'info' | 'good' | 'neutral';
  readonly title: string;
  readonly detail: string;
}

/** It is green only when every object is seen to be ready, now. Its title names what needs attention, or with causes its detail does. */
export function headlineOf(digest: Digest, { stale = false, past = false } = {}): Headline {
  const { counts, causes, attention } = digest;
  const total = totalOf(counts);
  if (!causes && !digest.blindSpots.length && counts.declared && !counts.ready) {
    return neutral(
      `${counted(counts.declared, 'object')} declared`,
      'They have no status: this shows wiring, not health.',
    );
  }
  const { tone, title, detail } = causes > 0 ? heldUp(digest, total) : withoutCause(digest, total, stale, past);
  const clause = attentionClause(attention, stale || past);
  if (!clause) return { tone, title, detail };
  const worst = attention.first.some(needsFixing) && !stale ? 'danger' : tone;
  if (causes > 0) return { tone: worst, title, detail: `${detail} Also, ${clause}.` };
  return { tone: worst, title: `${title}, ${digest.blindSpots.length ? 'and' : 'but'} ${clause}`, detail };
}

const neutral = (title: string, detail: string): Headline => ({ tone: 'neutral', title, detail });

function withoutCause({ counts, blindSpots }: Digest, total: number, stale: boolean, past: boolean): Headline {
  const is = stale || past ? 'was' : 'is';
  if (blindSpots.length > 0) {
    return neutral(
      'Part of the cluster cannot be read',
      `No cause among the ${counted(total, 'object')} that can be read.`,
    );
  }
  if (total === 0) return neutral('No Flux objects', 'Nothing matches this view.');
  if (stale) return neutral('Nothing was held up when last seen', 'This may have changed since.');
  if (counts.ready === total) {
    const title =
      total === 1 ? `The one object ${is} ready` : `All ${formatCount(total)} objects ${past ? 'were' : 'are'} ready`;
    return { tone: 'good', title, detail: `Nothing ${is} held up.` };
  }
  const ready = `${formatCount(counts.ready ?? 0)} of ${counted(total, 'object')} ready.`;
  return counts.unknown
    ? neutral(`Nothing visible ${is} held up`, `${ready} ${formatCount(counts.unknown)} cannot be seen.`)
    : neutral(`Nothing ${is} held up`, ready);
}

function heldUp({ causes, needAction, unconfirmed, held }: Digest, total: number): Headline {
  const subject = counted(causes, 'cause');
  const title =
    held > 0
      ? `${subject} ${causes === 1 ? 'holds' : 'hold'} up ${formatCount(held)} of ${formatCount(total)}`
      : `${subject}, nothing else held up`;
  const healing = causes - needAction - unconfirmed;
  const clauses = [
    needAction > 0 && counted(needAction, 'needs a person', 'need a person'),
    unconfirmed > 0 && `${formatCount(unconfirmed)} cannot be judged yet`,
    healing > 0 && counted(healing, 'clears by itself', 'clear by themselves'),
  ];
  return { tone: needAction > 0 ? 'danger' : 'info', title, detail: `${clauses.filter(Boolean).join(', ')}.` };
}
