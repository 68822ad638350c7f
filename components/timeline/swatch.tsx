import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Tone } from '../ui/looks';

/** An entry of a chart's legend. */
export function Swatch({ tone, look = 'bg-tone-fill', children }: { tone?: Tone; look?: string; children: ReactNode }) {
  return (
    <li className="flex items-center gap-1.5 whitespace-nowrap">
      <span data-tone={tone} className={clsx('size-2.5 shrink-0 rounded-xs', look)} />
      {children}
    </li>
  );
}
