import { RefreshCcwDot } from 'lucide-react';
import { formatCount } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import type { Order } from '@/lib/report/order/order';
import { NodeLink } from '../ui/node-link';
import { Panel, PanelNote } from '../ui/panel';
import { useFirst } from '../ui/use-first';
import { NodeName } from './node-name';

export function CycleNotice({ members }: { members: readonly NodeId[] }) {
  const [shown, more] = useFirst(members, 12);
  return (
    <div data-tone="danger" className="flex gap-2 rounded-lg border border-tone-line bg-tone-soft px-4 py-3">
      <RefreshCcwDot className="mt-0.5 size-4 shrink-0 text-tone" aria-hidden />
      <p className="min-w-0 wrap-anywhere">
        <strong className="font-semibold">A cycle never comes up, nor does anything that needs it: </strong>
        {shown.flatMap((id, index) => [index > 0 ? ', ' : '', <NodeLink key={id} id={id} />])} {more}
      </p>
    </div>
  );
}

export function HubsPanel({ hubs }: Pick<Order, 'hubs'>) {
  const most = hubs[0]?.dependents ?? 1;
  return (
    <Panel title="Most depended on" about="How many objects cannot start without it.">
      {hubs.length === 0 ? (
        <PanelNote>No object waits for another.</PanelNote>
      ) : (
        <ol className="space-y-2 px-4 py-3">
          {hubs.map(({ id, dependents }) => (
            <li key={id}>
              <div className="flex items-baseline justify-between gap-3">
                <NodeName id={id} />
                <span className="font-medium tabular-nums">{formatCount(dependents)}</span>
              </div>
              <div
                className="mt-0.5 h-1 rounded-full bg-line-strong"
                style={{ width: `${(100 * dependents) / most}%` }}
              />
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}

export function RedundantPanel({ redundant }: Pick<Order, 'redundant'>) {
  const [shown, more] = useFirst(redundant, 8);
  return (
    <Panel title="Redundant dependsOn entries" about="The order would be the same without them.">
      {redundant.length === 0 ? (
        <PanelNote>None: every entry affects the order.</PanelNote>
      ) : (
        <ul className="divide-y">
          {shown.map(({ from, to, through }) => (
            <li key={`${from} ${to}`} className="px-4 py-2 wrap-anywhere">
              {parseId(from).kind} <NodeLink id={from} /> names <NodeLink id={to} />, which it already follows through{' '}
              <NodeLink id={through} />.
            </li>
          ))}
        </ul>
      )}
      {more && <div className="border-t p-2">{more}</div>}
    </Panel>
  );
}
