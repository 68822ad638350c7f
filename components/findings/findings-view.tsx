import { CircleHelp, ListChecks } from 'lucide-react';
import { useMemo } from 'react';
import { counted } from '@/lib/base/format';
import { extentRead } from '@/lib/report/extent-read';
import { findingKey, SEVERITIES, type Report, type ReportNode } from '@/lib/report/report';
import { EmptyState } from '../ui/empty-state';
import { PagedList } from '../ui/paged-list';
import { ExtentNote } from './extent-note';
import { FindingCard } from './finding-card';

const ABOUT =
  'Findings are mistakes in how Flux objects depend on each other. They can exist while everything is Ready.';

/** `matched` is absent when no filter is set. */
export function FindingsView({ report, matched }: { report: Report; matched?: readonly ReportNode[] }) {
  const { findings } = report;
  const extent = useMemo(() => extentRead(report), [report]);
  const isUnsure = extent?.enough === false;
  const read = extent && <ExtentNote extent={extent} nodes={report.nodes} />;
  const shown = useMemo(() => {
    const ids = matched && new Set(matched.map((node) => node.id));
    const kept = findings.filter((finding) => !ids || finding.nodes.some((id) => ids.has(id)));
    return kept.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }, [findings, matched]);

  if (shown.length === 0) {
    const title = findings.length > 0 ? 'No finding matches the filters' : isUnsure ? 'Could not tell' : 'No findings';
    return (
      <div className="absolute inset-0 flex overflow-y-auto">
        <EmptyState icon={isUnsure ? CircleHelp : ListChecks} tone={isUnsure ? 'warning' : 'neutral'} title={title}>
          <p>{ABOUT}</p>
          {read}
        </EmptyState>
      </div>
    );
  }
  return (
    <div className="absolute inset-0 overflow-y-auto">
      <div className="mx-auto max-w-6xl p-4 sm:p-6">
        <h2 className="text-lg font-semibold tracking-tight">
          {counted(shown.length, 'finding')}
          {isUnsure && ' so far. The rest could not be checked'}
        </h2>
        <div className="mb-4 space-y-1 text-muted">
          <p>{ABOUT}</p>
          {read}
        </div>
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
