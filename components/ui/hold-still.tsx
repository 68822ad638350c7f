'use client';

import clsx from 'clsx';
import { createContext, useContext, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { keepInPlace } from './keep-in-place';
import { watchAttention } from './watch-attention';

export interface Hold {
  /** The pointer or the keyboard's focus is here, so changes of order must wait. */
  readonly held: boolean;
  /** What the viewer asked to see. Another subject is a new list, which waits for nothing. */
  readonly subject: string;
}

const HoldContext = createContext<Hold>({ held: false, subject: '' });

export const useHold = (): Hold => useContext(HoldContext);

interface HoldStillProps {
  subject?: string;
  className?: string;
  children: ReactNode;
}

/** A part of the screen in which nothing moves under the pointer or the focus. A list that lags sets `data-lagging`. */
export function HoldStill({ subject = '', className, children }: HoldStillProps) {
  const region = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (!region.current) return;
    const anchor = keepInPlace(region.current);
    const stop = watchAttention(region.current, (target) => {
      anchor.moveTo(target);
      setHeld(target !== undefined);
    });
    return () => {
      stop();
      anchor.stop();
    };
  }, []);
  const hold = useMemo(() => ({ held, subject }), [held, subject]);
  return (
    <div ref={region} className={clsx('group/hold relative', className)}>
      <HoldContext value={hold}>{children}</HoldContext>
      <p className="pointer-events-none absolute inset-x-0 bottom-2 z-20 mx-auto hidden w-fit rounded-full bg-ink px-3 py-1 text-xs text-surface group-has-data-lagging/hold:block">
        The order updates when you move the pointer or focus away.
      </p>
    </div>
  );
}
