'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { IconButton } from './button';

interface DialogProps {
  open: boolean;
  onClose: () => void;
  title: string;
  description?: ReactNode;
  wide?: boolean;
  /** No heading and no padding: `title` is for screen readers alone. */
  bare?: boolean;
  children: ReactNode;
}

/** A native modal. Its children are mounted only while it is open, and the one with `data-autofocus` gets the focus. */
export function Dialog({ open, ...rest }: DialogProps) {
  return open ? <OpenDialog {...rest} /> : null;
}

function OpenDialog({ onClose, title, description, wide, bare, children }: Omit<DialogProps, 'open'>) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    ref.current?.showModal();
    ref.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // Unmounting a dialog, unlike closing it, does not give the focus back.
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      onClose={onClose}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
      className={clsx(
        'mx-auto mt-[9dvh] max-h-[84dvh] w-[calc(100vw-1.5rem)] flex-col overflow-hidden rounded-xl border bg-surface text-left text-sm whitespace-normal text-ink shadow-float backdrop:bg-[#0c0e1270] open:flex',
        wide ? 'max-w-3xl' : 'max-w-xl',
      )}
    >
      <div className={bare ? 'sr-only' : 'flex items-start gap-3 border-b py-3.5 pr-3 pl-5'}>
        <div className="min-w-0 flex-1 pt-1">
          <h2 id={titleId} className="text-base font-semibold">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {!bare && <IconButton icon={X} label="Close" onClick={onClose} />}
      </div>
      <div className={clsx('min-h-0 overflow-y-auto', !bare && 'p-5')}>{children}</div>
    </dialog>
  );
}
