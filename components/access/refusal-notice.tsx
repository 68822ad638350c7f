import { LockKeyhole, ShieldQuestion } from 'lucide-react';
import { EmptyState } from '@/components/ui/empty-state';
import type { Refusal } from '@/lib/report/scope/scope';

const LOOKS = {
  403: { icon: LockKeyhole, title: 'You have no access to this cluster', tone: 'neutral' },
  503: { icon: ShieldQuestion, title: 'Access cannot be checked', tone: 'warning' },
} as const;

/** Stands in for a whole view, so that a refusal is never taken for an empty or a healthy cluster. */
export function RefusalNotice({ refusal, level = 1 }: { refusal: Refusal; level?: 1 | 2 }) {
  return (
    <EmptyState {...LOOKS[refusal.status]} level={level}>
      <p role="alert" className="text-ink">
        {refusal.message}
      </p>
      {refusal.hint && <p>{refusal.hint}</p>}
    </EmptyState>
  );
}
