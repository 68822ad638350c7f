import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

/** Its children are always mounted, so that it also opens in a downloaded file, which has no script. */
export function StaticDisclosure({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}) {
  return (
    <details className="group">
      <summary
        className={clsx('flex list-none items-center gap-1 py-2 font-medium text-muted hover:text-ink', className)}
      >
        <ChevronRight className="size-3.5 shrink-0 transition-transform group-open:rotate-90" aria-hidden />
        {label}
      </summary>
      {children}
    </details>
  );
}
