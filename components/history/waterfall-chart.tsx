import { useState } from 'react';
import type { Bar, Waterfall } from '@/lib/api/history';
import { isoTime } from '@/lib/base/duration';
import { formatDuration } from '@/lib/base/format-duration';
import { isFluxKind } from '@/lib/flux/kinds';
import { parseId } from '@/lib/flux/parse-id';
import { Swatch } from '../timeline/swatch';
import { percent, tickStep } from '../timeline/timeline-words';
import { useFirst } from '../ui/use-first';
import type { Opening } from './incident-row';
import { PHASE_LOOKS, ROW_COLUMNS, WaterfallRow } from './waterfall-row';

const ROWS = 80;

function isApplier({ id }: Bar): boolean {
  const ref = parseId(id);
  return isFluxKind(ref) && !ref.group.startsWith('source.');
}

const FILTERS = {
  appliers: { label: 'Overview', keeps: isApplier },
  critical: { label: 'Critical path', keeps: (bar: Bar) => bar.critical },
  all: { label: 'Every object', keeps: () => true },
};
type Filter = keyof typeof FILTERS;

export function WaterfallChart({ waterfall, onOpen }: { waterfall: Waterfall; onOpen: (opening: Opening) => void }) {
  const { bars, totalMs, start } = waterfall;
  const [filter, setFilter] = useState<Filter>(bars.filter(isApplier).length > ROWS ? 'critical' : 'appliers');
  const [shown, more] = useFirst(bars.filter(FILTERS[filter].keeps), ROWS);
  const step = tickStep(totalMs, 8);
  const ticks = Array.from({ length: Math.ceil((0.97 * totalMs) / step) }, (_, index) => index * step);
  const phases = Object.entries(PHASE_LOOKS).filter(
    ([phase]) => phase !== 'stuck' || shown.some(({ spans }) => spans.some((span) => span.phase === phase)),
  );
  const open = ({ id, spans }: Bar) => onOpen({ node: id, at: isoTime(Date.parse(start) + (spans.at(-1)?.from ?? 0)) });

  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 px-4 pb-3">
        <ul aria-label="Legend" className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
          {phases.map(([phase, { word, tone, look }]) => (
            <Swatch key={phase} tone={tone} look={look}>
              {word}
            </Swatch>
          ))}
          <Swatch look="scale-x-30 bg-ink">Critical path</Swatch>
        </ul>
        <div
          role="group"
          aria-label="Bars to show"
          className="flex flex-wrap rounded-md bg-subtle p-0.5 text-xs font-medium"
        >
          {(Object.keys(FILTERS) as Filter[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === filter}
              onClick={() => setFilter(name)}
              className="h-6 rounded-sm px-2 text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card"
            >
              {FILTERS[name].label}
            </button>
          ))}
        </div>
      </div>
      <div className="relative mb-3 pt-6">
        <div aria-hidden className={`absolute inset-0 ${ROW_COLUMNS}`}>
          <div className="relative col-start-2">
            {ticks.map((at) => (
              <span
                key={at}
                className="absolute inset-y-0 border-l pl-1 text-2xs whitespace-nowrap text-muted tabular-nums @max-2xl:not-nth-[3n+1]:hidden"
                style={{ left: percent(at / totalMs) }}
              >
                {formatDuration(at)}
              </span>
            ))}
          </div>
        </div>
        <ol aria-label="Waterfall">
          {shown.map((bar) => (
            <WaterfallRow key={bar.id} bar={bar} totalMs={totalMs} onOpen={() => open(bar)} />
          ))}
        </ol>
      </div>
      {more && <div className="border-t p-2">{more}</div>}
    </>
  );
}
