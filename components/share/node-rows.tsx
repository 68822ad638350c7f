import { memo } from 'react';
import type { NodeBrief } from '@/lib/api/node-brief';
import { kindAndNamespace } from '@/lib/base/format';
import { noteOf } from '@/lib/render/attention-words';
import { StateBadge } from '../ui/badge';

const Row = memo(function Row({ node }: { node: NodeBrief }) {
  return (
    <li data-node={node.id} data-state={node.state} className="px-4 py-2">
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 wrap-anywhere">
          <span className="font-medium">{node.name}</span>{' '}
          <span className="inline-block text-xs text-muted">{kindAndNamespace(node)}</span>
        </p>
        <span className="flex h-5">
          <StateBadge state={node.state} quiet />
        </span>
      </div>
      {node.state !== 'ready' && <p className="text-xs wrap-anywhere text-muted">{noteOf(node)}</p>}
    </li>
  );
});

export function NodeRows({ nodes }: { nodes: readonly NodeBrief[] }) {
  return (
    <ul className="divide-y">
      {nodes.map((node) => (
        <Row key={node.id} node={node} />
      ))}
    </ul>
  );
}
