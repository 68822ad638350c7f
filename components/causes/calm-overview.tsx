import { useMemo, type ReactNode } from 'react';
import { compareText, groupBy } from '@/lib/base/collections';
import { formatCount } from '@/lib/base/format';
import { attentionOf } from '@/lib/report/attention';
import type { Report, ReportNode } from '@/lib/report/report';
import { countStates, describeCounts, isUnreadSecret } from '@/lib/report/state-counts';
import { viewPatch } from '../dashboard/navigate';
import { NodeRow } from '../ui/node-row';
import { PagedList } from '../ui/paged-list';
import { StateBar } from '../ui/state-bar';
import { Age } from '../ui/time';
import { UrlLink } from '../ui/url-link';
import { NodeMessages } from './attention-list';

const RECENT = 5;

interface CalmOverviewProps {
  report: Report;
  nodes: readonly ReportNode[];
  /** What is not ready then comes and goes, and is not listed. */
  atWork: boolean;
}

/** What is worth a look while nothing is held up: what is not ready, what there is, and what changed last. */
export function CalmOverview({ report, nodes, atWork }: CalmOverviewProps) {
  const { notReady, kinds, recent } = useMemo(() => survey(nodes), [nodes]);
  const named = new Set(attentionOf(report).map(({ id }) => id));
  // Under the pointer this overview stays after a cause has appeared, and must not call those nodes harmless.
  const harmless = atWork || report.causes.length > 0 ? [] : notReady.filter(({ id }) => !named.has(id));
  return (
    <>
      <NodeMessages title="Not ready, holding nothing up" nodes={harmless} />
      {kinds.length > 0 && (
        <Part title="By kind">
          <PagedList items={kinds} first={12} className="-mx-2">
            {({ kind, total, counts }) => (
              <li key={kind}>
                <UrlLink
                  patch={{ ...viewPatch('table'), kind }}
                  title={describeCounts(counts)}
                  className="flex h-8 items-center gap-3 rounded-md px-2 hover:bg-subtle"
                >
                  <span className="flex-1 truncate font-medium">{kind}</span>
                  <span className="text-xs text-muted tabular-nums">
                    {counts.declared
                      ? formatCount(total)
                      : `${formatCount(counts.ready ?? 0)} of ${formatCount(total)} ready`}
                  </span>
                  <StateBar counts={counts} className="h-1 w-16" />
                </UrlLink>
              </li>
            )}
          </PagedList>
        </Part>
      )}
      {recent.length > 0 && (
        <Part title="Last to become ready">
          <PagedList items={recent} first={RECENT} className="space-y-1.5">
            {({ id, since }) => (
              <li key={id} className="flex items-baseline justify-between">
                <NodeRow id={id} />
                <span className="text-xs whitespace-nowrap text-muted">
                  <Age since={since} /> ago
                </span>
              </li>
            )}
          </PagedList>
        </Part>
      )}
    </>
  );
}

function survey(all: readonly ReportNode[]) {
  const nodes = all.filter((node) => !isUnreadSecret(node));
  const kinds = [...groupBy(nodes, (node) => node.kind)]
    .map(([kind, members]) => ({ kind, total: members.length, counts: countStates(members) }))
    .sort((a, b) => b.total - a.total);
  const recent = nodes
    .flatMap(({ id, state, since }) => (state === 'ready' && since ? { id, since } : []))
    .sort((a, b) => compareText(b.since, a.since))
    .slice(0, RECENT);
  return { kinds, recent, notReady: nodes.filter(({ state }) => state !== 'ready' && state !== 'declared') };
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="border-t pt-4">
      <h2 className="mb-2 eyebrow">{title}</h2>
      {children}
    </section>
  );
}
