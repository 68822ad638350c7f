import { counted, formatCount } from '@/lib/base/format';
import type { LinkPage, NodePage, PageNumbers } from './link-page';
import { NodeRows } from './node-rows';
import { Pager } from './pager';
import { StaticDisclosure } from './static-disclosure';

const UNFOLDED = 20;

interface ListedProps {
  title: string;
  list: keyof PageNumbers;
  page: NodePage;
  numbers?: PageNumbers;
}

function Listed({ title, list, page, numbers }: ListedProps) {
  const { rows, lines, start, end, total } = page;
  if (total === 0) return null;
  const folded = end - start - UNFOLDED;
  return (
    <section className="space-y-2">
      <h2 className="eyebrow">
        {title} · {formatCount(total)}
      </h2>
      <div className="divide-y rounded-lg border bg-surface shadow-card">
        <NodeRows nodes={rows.slice(0, UNFOLDED)} />
        {folded > 0 && (
          <StaticDisclosure label={`${formatCount(folded)} more`} className="px-4">
            <NodeRows nodes={rows.slice(UNFOLDED)} />
            <p className="border-t px-4 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-line text-muted empty:hidden">
              {lines}
            </p>
          </StaticDisclosure>
        )}
      </div>
      <Pager list={list} noun={list === 'upstream' ? 'objects relied on' : 'objects'} span={page} numbers={numbers} />
    </section>
  );
}

interface SharedNodesProps {
  nodes: NonNullable<LinkPage['nodes']>;
  numbers?: PageNumbers;
  /** How many of those that a live link was made for are nodes no more. */
  vanished: number;
}

export function SharedNodes({ nodes, numbers, vanished }: SharedNodesProps) {
  return (
    <>
      <Listed title="In this view" list="objects" page={nodes.objects} numbers={numbers} />
      <Listed title="Not counted: what these rely on" list="upstream" page={nodes.upstream} numbers={numbers} />
      {vanished > 0 && (
        <p className="text-xs text-muted">
          No longer listed: {counted(vanished, 'object')}. Workloads are listed only while they are unhealthy, and
          anything else only while it exists and the creator of this link is allowed to see it.
        </p>
      )}
    </>
  );
}
