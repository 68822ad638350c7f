import { Command } from 'cmdk';
import { GitCommitHorizontal, Search } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { NodeId } from '@/lib/kube/ref';
import { counted, formatCount, kindAndNamespace } from '@/lib/base/format';
import { briefRevision } from '@/lib/flux/revision';
import { nodesById } from '@/lib/report/chains';
import type { Report } from '@/lib/report/report';
import { StateBadge } from '../ui/badge';
import { useSteadyList } from '../ui/use-steady-list';
import { searchNodes, type Match } from './search-nodes';
import { searchRevisions } from './search-revisions';

const MOST_LISTED = 40;
const ITEM = 'cursor-pointer rounded-md px-2.5 py-2 aria-selected:bg-subtle';

export interface SearchResultsProps {
  report?: Report;
  isFilteredOut: (id: NodeId) => boolean;
  initial: string;
  onType: (typed: string) => void;
  onPick: (id: NodeId) => void;
  onPickRevision: (revision: string) => void;
}

const idOf = ({ node }: Match) => node.id;

export function SearchResults({ report, isFilteredOut, initial, onType, onPick, onPickRevision }: SearchResultsProps) {
  const [typed, setTyped] = useState(initial);
  const found = useMemo(() => (report ? searchNodes(report, typed) : []), [report, typed]);
  // The focus is here for as long as it is open, so only typing changes the order.
  const listed = useSteadyList(found.slice(0, MOST_LISTED), idOf, { held: true, subject: typed });
  const hidden = found.filter(({ node }) => isFilteredOut(node.id)).length;
  const { known, unseen } = useMemo(() => searchRevisions(report?.nodes ?? [], typed), [report, typed]);
  const revisions = useSteadyList(unseen ? [unseen] : known, String, {
    held: true,
    subject: `${typed} ${!report}`,
  }).items;
  // An object that has the words in its name is what most people mean.
  const revisionsFirst = !found.some(({ node }) => node.name.includes(typed.trim()));
  const revisionItems = revisions.map((revision) => (
    <Command.Item
      key={revision}
      value={revision}
      onSelect={() => onPickRevision(revision)}
      className={`${ITEM} flex items-center gap-2`}
    >
      <GitCommitHorizontal className="size-4 shrink-0 text-muted" aria-hidden />
      <span className="truncate font-medium">{briefRevision(revision)}</span>
      <span className="text-xs whitespace-nowrap text-muted">Is it live?</span>
    </Command.Item>
  ));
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
          placeholder="A name, ks/apps, a commit, a tag, or text from an error"
          className="h-12 min-w-0 flex-1 text-base outline-none"
        />
      </div>
      <Command.List
        label="Objects"
        className="max-h-[min(24rem,60dvh)] scroll-py-1.5 overflow-y-auto p-1.5"
        tabIndex={0}
      >
        {revisionsFirst && revisionItems}
        {listed.items.slice(0, MOST_LISTED).map(({ node, line }) => {
          const present = report && nodesById(report.nodes).get(node.id);
          return (
            <Command.Item
              key={node.id}
              value={node.id}
              onSelect={() => onPick(node.id)}
              data-gone={!present || undefined}
              className={ITEM}
            >
              <div className="flex items-center gap-2">
                <span className="truncate font-medium">{node.name}</span>
                <span className="flex-1 truncate text-xs text-muted">{kindAndNamespace(node)}</span>
                {isFilteredOut(node.id) && (
                  <span className="rounded-full border px-1.5 text-2xs whitespace-nowrap text-muted">Filtered out</span>
                )}
                <StateBadge state={(present ?? node).state} quiet />
              </div>
              {line && <p className="line-clamp-2 text-xs wrap-anywhere text-muted">{line}</p>}
            </Command.Item>
          );
        })}
        {!revisionsFirst && revisionItems}
      </Command.List>
      <p className="flex justify-between border-t px-4 py-2 text-xs text-muted">
        <span role="status">
          {report ? counted(found.length + revisions.length, 'match', 'matches') : 'Loading…'}
          {found.length > MOST_LISTED && `, the first ${MOST_LISTED} shown`}
          {hidden > 0 && `. The filters hide ${formatCount(hidden)}, and opening one clears them.`}
        </span>
        {hidden === 0 && <span className="max-sm:hidden">↑↓ to move, Enter to open, Esc to close</span>}
      </p>
    </Command>
  );
}
