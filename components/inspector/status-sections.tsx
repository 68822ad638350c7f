import type { ReactNode } from 'react';
import type { NodeDetail } from '@/lib/report/node-detail';
import { Badge } from '../ui/badge';
import { SEVERITY_LOOKS } from '../ui/looks';
import { PagedList } from '../ui/paged-list';
import { Age } from '../ui/time';
import { Section } from './section';

export function ConditionsSection({ conditions }: Pick<NodeDetail, 'conditions'>) {
  if (conditions.length === 0) return null;
  return (
    <Section title="Conditions" count={conditions.length}>
      <ul className="space-y-2.5">
        {conditions.map(({ type, status, reason, message, since }, index) => (
          <Entry key={index} at={since} message={message}>
            <span className="font-medium">
              {type}={status}
            </span>
            <span className="text-muted">{reason}</span>
          </Entry>
        ))}
      </ul>
    </Section>
  );
}

export function EventsSection({ events, id }: Pick<NodeDetail, 'events' | 'id'>) {
  return (
    <Section title="Events" count={events.length} open={events.length > 0} key={String(events.length > 0)}>
      {events.length === 0 && (
        <p className="text-xs text-muted">
          None found. Events expire after about an hour, and a dump or Holdup’s role may leave them out.
        </p>
      )}
      <PagedList items={events} first={5} className="space-y-2.5">
        {({ type, reason, message, count, at, object }, index) => (
          <Entry key={index} at={at} message={message}>
            {type === 'Warning' ? (
              <Badge {...SEVERITY_LOOKS.warning} word={reason} quiet />
            ) : (
              <span className="font-medium">{reason}</span>
            )}
            {count > 1 && <span className="text-muted">×{count}</span>}
            {object !== id && <span className="text-muted">{object}</span>}
          </Entry>
        )}
      </PagedList>
    </Section>
  );
}

function Entry({ at, message, children }: { at?: string; message: string; children: ReactNode }) {
  return (
    <li className="text-xs leading-4.5 wrap-anywhere">
      <div className="flex justify-between gap-3">
        <p className="flex min-w-0 flex-wrap items-center gap-x-2">{children}</p>
        {at && (
          <span className="whitespace-nowrap text-muted">
            <Age since={at} /> ago
          </span>
        )}
      </div>
      <p className="whitespace-pre-line text-muted">{message}</p>
    </li>
  );
}
