import { STATES, type ReportNode } from '@/lib/report/report';
import { counted, formatCount } from '@/lib/base/format';
import { NodeRows } from './node-rows';
import { StaticDisclosure } from './static-disclosure';

const UNFOLDED = 20;
/** Past this many, a node is one line of text: ten thousand rows would stall a phone. */
const AS_ROWS = 200;

const asLine = ({ id, state, message }: ReportNode) => `${id}: ${state}${state === 'ready' ? '' : `. ${message}`}`;
const worstFirst = (a: ReportNode, b: ReportNode): number => STATES.indexOf(a.state) - STATES.indexOf(b.state);

function Listed({ title, nodes }: { title: string; nodes: readonly ReportNode[] }) {
  const sorted = nodes.toSorted(worstFirst);
  const folded = nodes.length - UNFOLDED;
  return (
    <section className="space-y-2">
      <h2 className="eyebrow">
        {title} · {formatCount(nodes.length)}
      </h2>
      <div className="divide-y rounded-lg border bg-surface shadow-card">
        <NodeRows nodes={sorted.slice(0, UNFOLDED)} />
        {folded > 0 && (
          <StaticDisclosure label={`${formatCount(folded)} more`} className="px-4">
            <NodeRows nodes={sorted.slice(UNFOLDED, AS_ROWS)} />
            <p className="border-t px-4 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-line text-muted empty:hidden">
              {sorted.slice(AS_ROWS).map(asLine).join('\n')}
            </p>
          </StaticDisclosure>
        )}
      </div>
    </section>
  );
}

interface SharedNodesProps {
  nodes: readonly ReportNode[];
  /** Those that the summary counts. */
  own: readonly ReportNode[];
  /** How many of those that a live link was made for are nodes no more. */
  vanished: number;
}

export function SharedNodes({ nodes, own, vanished }: SharedNodesProps) {
  const counts = new Set(own);
  const others = nodes.filter((node) => !counts.has(node));
  return (
    <>
      {own.length > 0 && <Listed title="In this view" nodes={own} />}
      {others.length > 0 && <Listed title="Not counted: what these rely on" nodes={others} />}
      {vanished > 0 && (
        <p className="text-xs text-muted">
          No longer listed: {counted(vanished, 'object')}. Workloads are listed only while they are unhealthy, and
          anything else only while it exists and the creator of this link is allowed to see it.
        </p>
      )}
    </>
  );
}
