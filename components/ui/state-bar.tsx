import clsx from 'clsx';
import { STATE_LOOKS } from './looks';
import { countedStates, type StateCounts } from '@/lib/report/state-counts';

/** The share of each state. It repeats figures that stand beside it, so screen readers skip it. */
export function StateBar({ counts, className = 'h-1.5' }: { counts: StateCounts; className?: string }) {
  return (
    <span aria-hidden className={clsx('flex gap-0.5', className)}>
      {countedStates(counts).map(({ state, count }) => (
        <span
          key={state}
          data-tone={STATE_LOOKS[state].tone}
          className="min-w-1 rounded-full bg-tone-fill"
          style={{ flex: `${count} 1 0` }}
        />
      ))}
    </span>
  );
}
