import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { formatCount } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import { briefRevision } from '@/lib/flux/revision';
import type { ReportNode } from '@/lib/report/report';
import { selectNode } from '../dashboard/navigate';
import type { FindingMark } from '../findings/finding-marks';
import { NodeMarks } from '../graph/node-marks';
import { StateBadge } from '../ui/badge';
import { NodeLink } from '../ui/node-link';
import { Age } from '../ui/time';
import { type Column, COLUMN_SPECS, COLUMNS } from './columns';

export const ROW_HEIGHT = 36;
export const CELL = 'flex min-w-0 shrink-0 items-center gap-2 px-2 first:pl-4 last:pr-4';

interface TableRowProps {
  node: ReportNode;
  index: number;
  held: number;
  selected: boolean;
  findings?: FindingMark;
  flaps?: number;
}

function why(node: ReportNode): string {
  if (node.state === 'declared' && node.location) return `${node.location.file}:${node.location.line}`;
  const behind = node.rootCauses.filter((id) => id !== node.id && !node.blockedBy.includes(id));
  return behind.length > 0
    ? `${node.message}. Root cause: ${behind.map((id) => parseId(id).name).join(', ')}`
    : node.message;
}

const muted = (text: string) => (
  <span className="truncate text-muted" title={text}>
    {text}
  </span>
);

export const TableRow = memo(function TableRow({ node, index, held, selected, findings, flaps }: TableRowProps) {
  const cells: Record<Column, ReactNode> = {
    state: <StateBadge state={node.state} quiet />,
    name: (
      <>
        <span className="truncate *:-outline-offset-2 *:not-hover:no-underline">
          <NodeLink id={node.id} />
        </span>
        <span className="flex gap-2 @max-xl:hidden">
          <NodeMarks node={node} findings={findings} flaps={flaps} />
        </span>
      </>
    ),
    kind: muted(node.kind),
    namespace: muted(node.namespace),
    why: muted(why(node)),
    holds: held > 0 && <span className="font-semibold tabular-nums">{formatCount(held)}</span>,
    revision: <span className="flex min-w-0 font-mono text-2xs">{muted(briefRevision(node.revision ?? ''))}</span>,
    since: node.since && (
      <span className="text-muted">
        <Age since={node.since} />
      </span>
    ),
  };
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      aria-current={selected || undefined}
      data-row={node.id}
      onClick={(event) => event.target instanceof HTMLAnchorElement || selectNode(node.id)}
      style={{ height: ROW_HEIGHT, top: index * ROW_HEIGHT }}
      className={clsx('absolute flex w-full cursor-pointer border-b hover:bg-subtle', selected && 'bg-subtle')}
    >
      {COLUMNS.map((column) => (
        <div key={column} role="cell" className={clsx(CELL, COLUMN_SPECS[column].className)}>
          {cells[column]}
        </div>
      ))}
    </div>
  );
});
