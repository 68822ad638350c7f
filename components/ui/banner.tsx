import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './looks';

interface BannerProps {
  tone: Tone;
  icon: LucideIcon;
  role?: 'alert' | 'status';
  action?: ReactNode;
  children: ReactNode;
}

/** A full-width line that qualifies everything below it. */
export function Banner({ tone, icon: Icon, role, action, children }: BannerProps) {
  return (
    <div data-tone={tone} className="flex items-start gap-2 border-b border-tone-line bg-tone-soft px-4 py-1">
      <Icon className="mt-1.5 size-4 shrink-0 text-tone" aria-hidden />
      <div role={role} className="min-w-0 flex-1 py-1 wrap-anywhere">
        {children}
      </div>
      {action}
    </div>
  );
}
