import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import { causesByMember } from '@/lib/report/chains';
import type { Report, ReportNode } from '@/lib/report/report';
import { findingMarks } from '../findings/finding-marks';
import { setUrlParams, useUrlParams } from '../ui/use-url-params';
import { COLUMN_SPECS, COLUMNS, parseSort, sortNodes, type Column, type Sort } from './columns';
import { CELL, ROW_HEIGHT, TableRow } from './table-row';

interface TableViewProps {
  report: Report;
  nodes: readonly ReportNode[];
  selected?: NodeId;
  flapping: ReadonlyMap<NodeId, number>;
}

/** Every node in a row. Only the rows in sight are mounted. */
export function TableView({ report, nodes, selected, flapping }: TableViewProps) {
  const sortText = useUrlParams().get('sort');
  const causes = causesByMember(report.causes);
  const marks = findingMarks(report.findings);
  const rows = useMemo(
    () => sortNodes(nodes, parseSort(sortText), (node) => causes.get(node.id)?.blocks.length ?? 0),
    [nodes, sortText, causes],
  );
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing that it returns is memoised
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: ROW_HEIGHT,
  });
  const showSelected = useEffectEvent(() => {
    const index = rows.findIndex((node) => node.id === selected);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => showSelected(), [selected]);

  return (
    <div
      ref={scroller}
      role="table"
      aria-label="Objects"
      aria-rowcount={rows.length + 1}
      className="@container absolute inset-0 scroll-pt-9 overflow-y-auto bg-surface"
    >
      <div role="rowgroup" className="sticky top-0 z-10 border-b bg-surface">
        <div role="row" aria-rowindex={1} className="flex h-9">
          {COLUMNS.map((column) => (
            <ColumnHeader key={column} column={column} sort={parseSort(sortText)} />
          ))}
        </div>
      </div>
      <div role="rowgroup" className="relative" style={{ height: rows.length * ROW_HEIGHT }}>
        {virtualizer.getVirtualItems().flatMap(({ index }) => {
          const node = rows[index];
          if (!node) return [];
          const { id } = node;
          const facts = { held: causes.get(id)?.blocks.length ?? 0, findings: marks.get(id), flaps: flapping.get(id) };
          return <TableRow key={id} node={node} index={index} selected={id === selected} {...facts} />;
        })}
      </div>
    </div>
  );
}

function ColumnHeader({ column, sort }: { column: Column; sort: Sort }) {
  const { title, className } = COLUMN_SPECS[column];
  const active = sort.column === column;
  const Arrow = sort.descending ? ArrowUp : ArrowDown;
  return (
    <div
      role="columnheader"
      aria-sort={active ? (sort.descending ? 'descending' : 'ascending') : undefined}
      className={clsx(CELL, className)}
    >
      <button
        type="button"
        className={clsx(
          'flex h-7 items-center gap-1 text-xs font-medium whitespace-nowrap hover:text-ink',
          !active && 'text-muted',
        )}
        onClick={() => setUrlParams({ sort: active && !sort.descending ? `-${column}` : column })}
      >
        {title}
        {active && <Arrow className="size-3" aria-hidden />}
      </button>
    </div>
  );
}
