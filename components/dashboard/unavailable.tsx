import { CalendarOff, LockKeyhole, Radar, Unplug } from 'lucide-react';
import { RefusalNotice } from '../access/refusal-notice';
import type { LiveView } from '../live/use-live-view';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Loading } from '../ui/loading';
import { Moment } from '../ui/time';

/** Says why there is no Report to show. */
export function Unavailable({ live, past, pastError }: { live: LiveView; past: boolean; pastError: Error | null }) {
  const { cluster, connection, refusal, ended } = live;
  if (ended) {
    return (
      <EmptyState icon={LockKeyhole} title="This view has ended" level={1}>
        <p role="alert">{ended}</p>
        <Button onClick={() => location.reload()}>Reload</Button>
      </EmptyState>
    );
  }
  if (refusal) return <RefusalNotice refusal={refusal} />;
  if (pastError) {
    return (
      <EmptyState icon={CalendarOff} title="That moment cannot be shown" level={1}>
        <p role="alert">{pastError.message}</p>
      </EmptyState>
    );
  }
  if (past) return <Loading what="Reading the history" />;
  if (connection.problem) {
    return (
      <EmptyState icon={Unplug} tone="danger" title={`Holdup cannot read ${cluster}`} level={1}>
        <p role="alert" className="whitespace-pre-line text-ink">
          {connection.problem.message}
        </p>
        {connection.problem.hint && <p>{connection.problem.hint}</p>}
        <p className="text-xs">
          Since <Moment at={connection.since} />. It keeps trying, and this page updates by itself.
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Radar} title={`Reading ${cluster}`} level={1}>
      <p role="status">Holdup is listing the Flux objects. The causes appear as soon as it has them all.</p>
    </EmptyState>
  );
}
