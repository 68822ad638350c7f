'use client';

import { formatAge } from '@/lib/base/format-duration';
import { useNow } from './clock';
import { useHydrated } from './use-hydrated';

/** "12m": how long ago, by the input's clock. */
export function Age({ since }: { since: string }) {
  return (
    <time dateTime={since} title={since} className="whitespace-nowrap tabular-nums">
      {formatAge(useNow() - Date.parse(since))}
    </time>
  );
}

/** "in 25s", or "due now". */
export function Countdown({ to }: { to: string }) {
  const left = Date.parse(to) - useNow();
  return (
    <time dateTime={to} title={to} className="whitespace-nowrap tabular-nums">
      {left >= 1000 ? `in ${formatAge(left)}` : 'due now'}
    </time>
  );
}

const MOMENT: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
  timeZoneName: 'short',
};

/** "Dec 25, 03:47:19 UTC". The server cannot know the viewer's time zone, so it writes UTC. */
export function Moment({ at }: { at: string }) {
  const timeZone = useHydrated() ? undefined : 'UTC';
  return (
    <time dateTime={at} title={at} className="whitespace-nowrap tabular-nums" suppressHydrationWarning>
      {new Date(at).toLocaleString('en-US', { ...MOMENT, timeZone })}
    </time>
  );
}
