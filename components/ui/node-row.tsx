import { kindAndNamespace } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import type { State } from '@/lib/report/report';
import { StateBadge } from './badge';
import { NodeLink } from './node-link';

/** A node's name, kind and state on one line. `plain` is for an object that is no node, and so cannot be opened. */
export function NodeRow({ id, state, plain }: { id: NodeId; state?: State; plain?: boolean }) {
  const ref = parseId(id);
  return (
    <div className="flex items-start justify-between gap-3">
      <p className="min-w-0 wrap-anywhere">
        {plain ? ref.name : <NodeLink id={id} />}{' '}
        <span className="inline-block text-xs text-muted">{kindAndNamespace(ref)}</span>
      </p>
      <span className="flex h-5">{state && <StateBadge state={state} quiet />}</span>
    </div>
  );
}
