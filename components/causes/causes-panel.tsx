import { ArrowRight, ListChecks } from 'lucide-react';
import { useMemo } from 'react';
import { counted, formatCount } from '@/lib/base/format';
import type { NodeId } from '@/lib/kube/ref';
import type { Headline as Words } from '@/lib/render/headline';
import type { Digest } from '@/lib/report/digest';
import type { Report, ReportNode } from '@/lib/report/report';
import { viewPatch } from '../dashboard/navigate';
import { causesTouching } from '../filters/filters';
import { UrlLink } from '../ui/url-link';
import { AttentionList } from './attention-list';
import { CalmOverview } from './calm-overview';
import { briefOf, type CauseBrief } from './cause-brief';
import { CauseList } from './cause-list';
import { Headline } from './headline';

interface CausesPanelProps {
  digest: Digest;
  words: Words;
  /** Absent while it is on its way; `firstCauses` stand in until then. */
  report?: Report;
  firstCauses?: { readonly listed: readonly CauseBrief[]; readonly total: number };
  /** Absent when no filter is set. */
  matched?: readonly ReportNode[];
  selected?: NodeId;
}

export function CausesPanel({ digest, words, report, firstCauses, matched, selected }: CausesPanelProps) {
  const all = report?.causes;
  const causes = useMemo(() => all && causesTouching(all, matched).map(briefOf), [all, matched]);
  const total = causes?.length ?? firstCauses?.total ?? 0;
  return (
    <div className="space-y-4 p-4">
      <Headline words={words} counts={digest.counts} />
      {total < digest.causes && (
        <p className="text-xs text-muted">
          The filters hide {formatCount(digest.causes - total)} of {counted(digest.causes, 'cause')}.
        </p>
      )}
      {total > 0 && (
        <div>
          <CauseList causes={causes ?? firstCauses?.listed ?? []} total={total} report={report} selected={selected} />
        </div>
      )}
      {report && <AttentionList report={report} matched={matched} />}
      {digest.findings > 0 && (
        <UrlLink
          patch={viewPatch('findings')}
          className="flex h-10 items-center gap-2 rounded-lg border px-3 hover:bg-subtle"
        >
          <ListChecks className="size-4 text-muted" aria-hidden />
          <span className="flex-1 font-medium">{counted(digest.findings, 'finding')} in the wiring</span>
          <ArrowRight className="size-3.5 text-muted" aria-hidden />
        </UrlLink>
      )}
      {digest.causes === 0 && report && <CalmOverview report={report} nodes={matched ?? report.nodes} />}
    </div>
  );
}
