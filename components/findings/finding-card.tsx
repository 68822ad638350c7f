import type { Finding } from '@/lib/report/report';
import { FINDING_TITLES } from '@/lib/report/finding-titles';
import { FixSteps } from '../causes/fix-steps';
import { SeverityBadge } from '../ui/badge';
import { FileLine } from '../ui/file-line';
import { SentenceText } from '../ui/sentence-text';

export function FindingCard({ finding: { code, severity, parts, location } }: { finding: Finding }) {
  return (
    <article data-finding={code} className="@container rounded-lg border bg-surface shadow-card">
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1 border-b px-3.5 py-2.5">
        <SeverityBadge severity={severity} />
        <h3 className="flex-1 basis-48 font-semibold">{FINDING_TITLES[code]}</h3>
        <code className="text-2xs text-muted">{code}</code>
      </div>
      <div className="grid gap-x-8 gap-y-3 p-3.5 @3xl:grid-cols-2">
        <div className="min-w-0 space-y-2">
          <p>
            <SentenceText sentence={parts.message} />
          </p>
          {location && <FileLine location={location} />}
        </div>
        {parts.fix.length > 0 && (
          <div className="min-w-0">
            <p className="mb-1 eyebrow">Fix</p>
            <FixSteps steps={parts.fix} />
          </div>
        )}
      </div>
    </article>
  );
}
