'use client';

import { TriangleAlert } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function ErrorPage() {
  return (
    <main className="flex min-h-dvh">
      <EmptyState icon={TriangleAlert} tone="danger" title="This page could not be shown" level={1}>
        <p role="alert">This is an error in Holdup, not in the cluster.</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </EmptyState>
    </main>
  );
}
