import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './looks';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  /** 1 where it is all that the page holds. */
  level?: 1 | 2;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, tone = 'neutral', level = 2, children }: EmptyStateProps) {
  const Heading = `h${level}` as const;
  return (
    <div className="m-auto flex w-full max-w-lg flex-col items-center px-6 py-12 text-center">
      <span
        data-tone={tone}
        className="grid size-11 place-items-center rounded-xl border border-tone-line bg-tone-soft"
      >
        <Icon className="size-5 text-tone" aria-hidden />
      </span>
      <Heading className="mt-4 text-lg font-semibold tracking-tight wrap-anywhere">{title}</Heading>
      <div className="mt-1.5 w-full space-y-3 wrap-anywhere text-muted">{children}</div>
    </div>
  );
}
