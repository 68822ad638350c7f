import { SearchX } from 'lucide-react';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { withBasePath } from '@/lib/api/base-path';

export default function NotFound() {
  return (
    <main className="flex min-h-dvh">
      <EmptyState icon={SearchX} title="There is no such cluster or page" level={1}>
        <p>The address may be mistyped, or this Holdup may watch other clusters.</p>
        <a href={withBasePath('/')} className={buttonClass()}>
          Go to the start
        </a>
      </EmptyState>
    </main>
  );
}
