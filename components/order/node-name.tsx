import { kindAndNamespace } from '@/lib/base/format';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import { NodeLink } from '../ui/node-link';

export function NodeName({ id }: { id: NodeId }) {
  return (
    <span className="min-w-0 wrap-anywhere *:not-hover:no-underline">
      <NodeLink id={id} /> <span className="text-2xs text-muted">{kindAndNamespace(parseId(id))}</span>
    </span>
  );
}
