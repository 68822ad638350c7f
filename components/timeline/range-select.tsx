import { parsePeriod } from '@/lib/common/time';
import { DAY } from '@/lib/base/duration';
import { setUrlParams, useUrlParams } from '../ui/use-url-params';

const USUAL = ['15m', '1h', '6h', '24h', '7d', '30d'];

export function useRange(fallback: string): string {
  const asked = useUrlParams().get('range') ?? '';
  return parsePeriod(asked) ? asked : fallback;
}

export const rangeCovering = (milliseconds: number): string =>
  USUAL.find((range) => (parsePeriod(range) ?? 0) >= milliseconds) ??
  `${Math.min(Math.ceil(milliseconds / DAY), 3650)}d`;

export function RangeSelect({ range, label }: { range: string; label: string }) {
  return (
    <select
      aria-label={label}
      value={range}
      onChange={(event) => setUrlParams({ range: event.target.value })}
      className="h-7 shrink-0 rounded-md border bg-surface px-1.5 text-xs font-medium shadow-card"
    >
      {[...new Set([...USUAL, range])].map((each) => (
        <option key={each} value={each}>
          Last {each}
        </option>
      ))}
    </select>
  );
}
