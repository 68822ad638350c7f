'use client';

import { ListOrdered } from 'lucide-react';
import { useMemo } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import { nodesById } from '@/lib/report/chains';
import { extentRead } from '@/lib/report/extent-read';
import { orderOf } from '@/lib/report/order/order';
import type { Report } from '@/lib/report/report';
import { EmptyState } from '../ui/empty-state';
import { Panel } from '../ui/panel';
import { CycleNotice, HubsPanel, RedundantPanel } from './order-facts';
import { PrecedencePanel } from './precedence-panel';
import { StepList } from './step-list';
import { useStructure } from './use-structure';
import { WavesPanel } from './waves-panel';

interface OrderViewProps {
  report: Report;
  selected: NodeId | undefined;
  onSelect: (id: NodeId) => void;
}

export function OrderView({ report, selected, onSelect }: OrderViewProps) {
  const graph = useStructure(report);
  const order = useMemo(() => orderOf(graph), [graph]);
  if (order.waves.length === 0) return <EmptyState icon={ListOrdered} title="There is nothing to order" />;
  const partial =
    report.blindSpots.length > 0 ||
    report.nodes.some((node) => node.restricted) ||
    extentRead(report)?.enough === false;
  return (
    <div className="@container size-full overflow-y-auto">
      <div className="mx-auto grid max-w-360 items-start gap-4 p-4 @5xl:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="@container min-w-0 space-y-4">
          {partial && (
            <p className="text-muted">
              Part of the cluster is not visible, and may add dependencies that are not shown here.
            </p>
          )}
          {order.cycles.map((members) => (
            <CycleNotice key={members[0]} members={members} />
          ))}
          <PrecedencePanel graph={graph} />
          <WavesPanel order={order} nodes={nodesById(report.nodes)} selected={selected} onSelect={onSelect} />
        </div>
        <div className="min-w-0 space-y-4">
          <Panel title="The longest chain" about="These come up one after another.">
            <div className="px-4 py-3">
              <StepList steps={order.longestChain} />
            </div>
          </Panel>
          <HubsPanel hubs={order.hubs} />
          <RedundantPanel redundant={order.redundant} />
        </div>
      </div>
    </div>
  );
}
