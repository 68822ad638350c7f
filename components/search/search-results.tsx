import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import { counted, kindAndNamespace } from '@/lib/base/format';
import type { ReportNode } from '@/lib/report/report';
import { StateBadge } from '../ui/badge';
import { searchNodes } from './search-nodes';

const MOST_LISTED = 40;

interface SearchResultsProps {
  nodes?: readonly ReportNode[];
  initial: string;
  onType: (typed: string) => void;
  onPick: (id: NodeId) => void;
}

export function SearchResults({ nodes, initial, onType, onPick }: SearchResultsProps) {
  const [typed, setTyped] = useState(initial);
  const found = useMemo(() => searchNodes(nodes ?? [], typed), [nodes, typed]);
  return (
    <Command label="Search objects" shouldFilter={false} vimBindings={false} loop>
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-muted" aria-hidden />
        <Command.Input
          data-autofocus
          value={typed}
          onValueChange={(text) => {
            setTyped(text);
            onType(text);
          }}
          placeholder="A name, ks/apps, or words of a message"
          className="h-12 min-w-0 flex-1 text-base outline-none"
        />
      </div>
      <Command.List
        label="Objects"
        className="max-h-[min(24rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5"
        tabIndex={0}
      >
        {found.slice(0, MOST_LISTED).map((node) => (
          <Command.Item
            key={node.id}
            value={node.id}
            onSelect={() => onPick(node.id)}
            className="flex h-9 cursor-pointer items-center gap-2 rounded-md px-2.5 aria-selected:bg-subtle"
          >
            <span className="truncate font-medium">{node.name}</span>
            <span className="flex-1 truncate text-xs text-muted">{kindAndNamespace(node)}</span>
            <StateBadge state={node.state} quiet />
          </Command.Item>
        ))}
      </Command.List>
      <p className="flex justify-between border-t px-4 py-2 text-xs text-muted">
        <span role="status">
          {nodes ? counted(found.length, 'match', 'matches') : 'Loading…'}
          {found.length > MOST_LISTED && `, the first ${MOST_LISTED} shown`}
        </span>
        <span className="max-sm:hidden">↑↓ to move, Enter to open, Esc to close</span>
      </p>
    </Command>
  );
}
