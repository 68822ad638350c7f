import { ArrowRight } from 'lucide-react';
import { clusterPath, withBasePath } from '@/lib/api/base-path';
import { causeId } from '@/lib/report/report';
import type { CauseBrief } from '../causes/cause-brief';
import { CauseCard } from '../causes/cause-card';
import { ConnectionBadge } from '../dashboard/connection-badge';
import { buttonClass } from '../ui/button';
import { ClockProvider } from '../ui/clock';
import type { FleetRow } from './fleet-rows';

export function FleetCause({
  row: { cluster, origin, connection, clock },
  cause,
}: {
  row: FleetRow;
  cause: CauseBrief;
}) {
  const href = `${withBasePath(clusterPath(cluster))}?${new URLSearchParams({ node: causeId(cause) })}`;
  return (
    <ClockProvider clock={clock}>
      <CauseCard cause={cause}>
        <div className="mt-2.5 flex items-center gap-2 border-t pt-2.5">
          <span className="truncate text-xs text-muted">
            in <span className="font-semibold text-ink">{cluster}</span>
          </span>
          {connection.state === 'stale' && <ConnectionBadge origin={origin} connection={connection} />}
          <a href={href} className={`${buttonClass({ size: 'small' })} ml-auto`}>
            Open the chain <ArrowRight className="size-3" aria-hidden />
          </a>
        </div>
      </CauseCard>
    </ClockProvider>
  );
}
