import clsx from 'clsx';
import { type Bar, lengthOf, type Phase } from '@/lib/api/history';
import { formatDuration } from '@/lib/base/format-duration';
import { parseId } from '@/lib/flux/parse-id';
import { percent } from '../timeline/timeline-words';
import type { Tone } from '../ui/looks';

const STRIPES =
  'bg-[repeating-linear-gradient(135deg,var(--tone-fill)_0_3px,color-mix(in_srgb,var(--tone-fill)_55%,var(--surface))_3px_5px)]';

/** Each phase differs in shape as well as in colour. */
export const PHASE_LOOKS: Record<Phase, { word: string; tone: Tone; look: string }> = {
  waiting: { word: 'Waiting on a dependency', tone: 'neutral', look: 'scale-y-30 bg-tone-fill opacity-60' },
  retry: { word: 'Waiting only for the retry timer', tone: 'warning', look: STRIPES },
  working: { word: 'Working', tone: 'info', look: 'bg-tone-fill' },
  stuck: { word: 'Failed or suspended', tone: 'danger', look: 'border border-tone-fill bg-tone-line' },
};

export const ROW_COLUMNS = 'grid grid-cols-[8rem_minmax(0,1fr)] gap-x-3 px-4 @2xl:grid-cols-[17rem_minmax(0,1fr)]';

function describe({ spans, critical }: Bar): string {
  const phases = [...new Set(spans.map(({ phase }) => phase))];
  const parts = phases.map((phase) => `${PHASE_LOOKS[phase].word}: ${formatDuration(lengthOf(spans, phase))}.`);
  return [...parts, ...(critical ? ['On the critical path.'] : [])].join(' ');
}

export function WaterfallRow({ bar, totalMs, onOpen }: { bar: Bar; totalMs: number; onOpen: () => void }) {
  const { kind, name } = parseId(bar.id);
  return (
    <li data-bar={bar.id} data-critical={bar.critical || undefined}>
      <button
        type="button"
        title={`${bar.id}\n${describe(bar)}`}
        onClick={onOpen}
        className={clsx(
          ROW_COLUMNS,
          'relative min-h-6 w-full items-center text-left -outline-offset-2 hover:bg-ink/8',
          bar.critical && 'bg-ink/4',
        )}
      >
        {bar.critical && <span className="absolute inset-y-0 left-0 w-0.75 bg-ink" />}
        <span className={clsx('min-w-0 text-xs wrap-anywhere', bar.critical && 'font-semibold', bar.nested && 'pl-3')}>
          {name} <span className="text-2xs font-normal text-muted @max-2xl:block">{kind}</span>
          <span className="sr-only">. {describe(bar)}</span>
        </span>
        <span className={clsx('relative h-3', !bar.critical && 'opacity-55')}>
          {bar.spans.map(({ phase, from, to }) => (
            <span
              key={from}
              data-tone={PHASE_LOOKS[phase].tone}
              className={clsx('absolute inset-y-0 last:min-w-0.5', PHASE_LOOKS[phase].look)}
              style={{ left: percent(from / totalMs), width: percent((to - from) / totalMs) }}
            />
          ))}
        </span>
      </button>
    </li>
  );
}
