import { ListChecks } from 'lucide-react';
import { useMemo } from 'react';
import { counted } from '@/lib/base/format';
import { findingKey, SEVERITIES, type Finding, type ReportNode } from '@/lib/report/report';
import { EmptyState } from '../ui/empty-state';
import { PagedList } from '../ui/paged-list';
import { FindingCard } from './finding-card';

const ABOUT = 'Findings are faults of wiring, present even when all is green.';

/** `matched` is absent when no filter is set. */
export function FindingsView({ findings, matched }: { findings: readonly Finding[]; matched?: readonly ReportNode[] }) {
  const shown = useMemo(() => {
    const ids = matched && new Set(matched.map((node) => node.id));
    const kept = findings.filter((finding) => !ids || finding.nodes.some((id) => ids.has(id)));
    return kept.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }, [findings, matched]);

  if (shown.length === 0) {
    return (
      <EmptyState icon={ListChecks} title={findings.length > 0 ? 'No finding matches the filters' : 'No findings'}>
        <p>{ABOUT}</p>
      </EmptyState>
    );
  }
  return (
    <div className="absolute inset-0 overflow-y-auto">
      <div className="mx-auto max-w-6xl p-4 sm:p-6">
        <h2 className="text-lg font-semibold tracking-tight">{counted(shown.length, 'finding')}</h2>
        <p className="mb-4 text-muted">{ABOUT}</p>
        <PagedList items={shown} first={30} className="space-y-3">
          {(finding) => (
            <li key={findingKey(finding)}>
              <FindingCard finding={finding} />
            </li>
          )}
        </PagedList>
      </div>
    </div>
  );
}
