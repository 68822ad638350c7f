import { useId, type ReactNode } from 'react';

interface PanelProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled card, as the order and history views are made of. */
export function Panel({ title, about, actions, children }: PanelProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0 rounded-lg border bg-surface shadow-card">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-3">
        <div className="min-w-0 flex-1 basis-48">
          <h2 id={id} className="text-base font-semibold">
            {title}
          </h2>
          {about && <p className="text-xs text-muted">{about}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export const PanelNote = ({ children }: { children: ReactNode }) => <p className="px-4 py-4 text-muted">{children}</p>;
