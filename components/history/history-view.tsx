'use client';

import { useRange } from '../timeline/range-select';
import type { Opening } from './incident-row';
import { IncidentsPanel } from './incidents-panel';
import { RolloutsPanel } from './rollouts-panel';

/** `onOpen` is to show the cluster at that moment, with that node selected. */
export function HistoryView({ cluster, onOpen }: { cluster: string; onOpen: (opening: Opening) => void }) {
  const range = useRange('24h');
  return (
    <div className="@container size-full overflow-y-auto">
      <div className="mx-auto max-w-360 space-y-4 p-4">
        <IncidentsPanel cluster={cluster} range={range} onOpen={onOpen} />
        <RolloutsPanel cluster={cluster} range={range} onOpen={onOpen} />
      </div>
    </div>
  );
}
