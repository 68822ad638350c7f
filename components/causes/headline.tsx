import clsx from 'clsx';
import { formatCount } from '@/lib/base/format';
import type { Headline as Words } from '@/lib/render/headline';
import { countedStates, type StateCounts } from '@/lib/report/state-counts';
import { WholeWords } from '../share/whole-words';
import { Badge } from '../ui/badge';
import { STATE_LOOKS } from '../ui/looks';
import { StateBar } from '../ui/state-bar';

/** A title that names objects runs over several lines. */
const LONG_TITLE = 40;

export function Headline({ words, counts }: { words: Words; counts: StateCounts }) {
  const Tick = STATE_LOOKS.ready.icon;
  return (
    <div>
      <h1
        className={clsx(
          'flex items-center gap-2 font-semibold tracking-tight',
          words.title.length > LONG_TITLE ? 'text-lg leading-6' : 'text-xl',
        )}
      >
        {words.tone === 'good' && <Tick data-tone="good" className="size-5 shrink-0 text-tone-fill" aria-hidden />}
        <span className="min-w-0 wrap-anywhere">
          <WholeWords text={words.title} />
        </span>
      </h1>
      <p className="mt-0.5 wrap-anywhere text-muted">{words.detail}</p>
      <StateBar counts={counts} className="mt-3 h-1.5" />
      <ul aria-label="Objects by state" className="mt-2 flex flex-wrap gap-x-3 gap-y-1 tabular-nums">
        {countedStates(counts).map(({ state, count }) => (
          <li key={state} className="flex">
            <Badge {...STATE_LOOKS[state]} word={`${formatCount(count)} ${state}`} quiet />
          </li>
        ))}
      </ul>
    </div>
  );
}
