import clsx from 'clsx';
import { clusterPath, withBasePath } from '@/lib/api/base-path';
import { counted } from '@/lib/base/format';
import { attentionClause } from '@/lib/render/attention-words';
import { headlineOf } from '@/lib/render/headline';
import { describeCounts } from '@/lib/report/state-counts';
import { ConnectionBadge } from '../dashboard/connection-badge';
import { StateBar } from '../ui/state-bar';
import { Moment } from '../ui/time';
import { type FleetRow, isUnreadable } from './fleet-rows';

export function ClusterTile({ row }: { row: FleetRow }) {
  const { cluster, origin, connection, digest, refusal } = row;
  const stale = connection.state === 'stale';
  const problem = refusal?.message ?? connection.problem?.message;
  return (
    <a
      href={withBasePath(clusterPath(cluster))}
      data-cluster={cluster}
      data-stale={stale || undefined}
      className={clsx(
        'block space-y-2 rounded-lg border p-3.5 hover:border-muted',
        isUnreadable(row) ? 'border-dashed border-line-strong' : 'bg-surface shadow-card',
      )}
    >
      <div className="flex items-start justify-between gap-3">
        <h3 className="min-w-0 text-base font-semibold wrap-anywhere">{cluster}</h3>
        <ConnectionBadge origin={origin} connection={connection} />
      </div>
      {digest && (
        <>
          <p className="wrap-anywhere">
            {headlineOf(digest, { stale }).title}
            {digest.causes > 0 && digest.attention.total > 0 && `. Also, ${attentionClause(digest.attention, stale)}.`}
          </p>
          <StateBar counts={digest.counts} />
          <p className="text-xs text-muted">{describeCounts(digest.counts)}</p>
          {digest.findings > 0 && <p className="text-xs font-semibold">{counted(digest.findings, 'finding')}</p>}
        </>
      )}
      {(isUnreadable(row) || problem) && (
        <p className="line-clamp-4 text-xs wrap-anywhere text-muted">
          {stale && (
            <strong className="font-semibold text-ink">
              Stale since <Moment at={connection.since} />.{' '}
            </strong>
          )}
          {problem ?? 'It has not answered yet.'}
        </p>
      )}
    </a>
  );
}
