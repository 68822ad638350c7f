import { formatCount } from '@/lib/base/format';
import { buttonClass } from '../ui/button';
import type { PageNumbers, Span } from './link-page';

interface PagerProps {
  list: keyof PageNumbers;
  /** What the list holds, in the plural. */
  noun: string;
  span: Span;
  /** Absent where there is no URL to turn the page by, as in a preview. */
  numbers?: PageNumbers;
}

/** Says which part of a long list is shown, with plain links to the rest. */
export function Pager({ list, noun, span: { number, start, end, total }, numbers }: PagerProps) {
  if (start === 0 && end === total) return null;
  const link = (label: string, to: number) => {
    const query = Object.entries({ ...numbers, [list]: to }).map(([name, value]) => [name, String(value)]);
    return (
      <a href={`?${new URLSearchParams(query)}`} className={buttonClass({ size: 'small' })}>
        {label}
      </a>
    );
  };
  return (
    <div className="flex items-center justify-between gap-3 text-xs text-muted">
      <p>{`${formatCount(start + 1)} to ${formatCount(end)} of ${formatCount(total)} ${noun}`}</p>
      {numbers && (
        <nav aria-label={`Pages of ${noun}`} className="flex gap-2">
          {start > 0 && link('Previous', number - 1)}
          {end < total && link('Next', number + 1)}
        </nav>
      )}
    </div>
  );
}
