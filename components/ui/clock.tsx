'use client';

import { createContext, useContext, useEffect, useState, type ReactNode } from 'react';
import type { Clock } from '@/lib/api/cluster-view';

const NowContext = createContext<number | undefined>(undefined);

/** The input's clock, which in a dump, the demo or the past is not the wall's. It counts on until it is given another. */
export function ClockProvider({ clock: { now, speed }, children }: { clock: Clock; children: ReactNode }) {
  const [tick, setTick] = useState({ from: now, elapsed: 0 });
  useEffect(() => {
    if (speed === 0) return;
    const started = Date.now();
    const timer = setInterval(() => setTick({ from: now, elapsed: Date.now() - started }), 1000);
    return () => clearInterval(timer);
  }, [now, speed]);
  const elapsed = tick.from === now ? tick.elapsed * speed : 0;
  return <NowContext value={Date.parse(now) + elapsed}>{children}</NowContext>;
}

/** Milliseconds since the epoch. The caller renders again each second. */
export function useNow(): number {
  const now = useContext(NowContext);
  if (now === undefined) throw new Error('useNow needs a ClockProvider above it');
  return now;
}
