import type { Clock } from '@/lib/api/cluster-view';
import { CLOCK_HEADER, type EmbedView, type TimedEmbed } from '@/lib/api/embed-view';
import { isLostOnTheWay } from '@/lib/api/own-answer';
import { GONE } from '@/lib/api/share-link';
import { at, text } from '@/lib/kube/fields';

const TIMEOUT_MS = 10_000;

/** An embed that may show nothing, with the reason. */
export interface Refused {
  readonly title: string;
  readonly message: string;
  /** Set when asking again is of no use. */
  readonly final?: true;
}

export const CANNOT_SHOW = 'This view cannot be shown';

/** Rejects when Holdup cannot be reached, and the last answer is then shown as stale. */
export async function pollEmbed(url: string, last: TimedEmbed | Refused | undefined): Promise<TimedEmbed | Refused> {
  const held = last && 'etag' in last ? last : undefined;
  const response = await fetch(url, {
    cache: 'no-store',
    headers: held && { 'if-none-match': held.etag },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status >= 500 || isLostOnTheWay(response)) throw new Error(`Holdup answered ${response.status}.`);
  if (response.status >= 400) {
    const message = text(at(await response.json().catch(() => undefined), 'error', 'message'));
    return message ? { title: CANNOT_SHOW, message } : { ...GONE, final: true };
  }
  const clock = JSON.parse(response.headers.get(CLOCK_HEADER) ?? '') as Clock;
  if (held && response.status === 304) return { ...held, clock };
  return { view: (await response.json()) as EmbedView, clock, etag: response.headers.get('etag') ?? '' };
}
