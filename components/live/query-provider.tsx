'use client';

import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';

// Holdup is often on loopback, where it answers although the browser says that it is offline.
const defaultOptions = { queries: { networkMode: 'always', retry: 1 }, mutations: { networkMode: 'always' } } as const;

export function QueryProvider({ children }: { children: ReactNode }) {
  const [client] = useState(() => new QueryClient({ defaultOptions }));
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
