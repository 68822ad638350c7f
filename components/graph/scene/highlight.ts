import { groupBy } from '@/lib/base/collections';
import { reachable } from '@/lib/base/traverse';
import type { Link } from './scene';

export interface Highlight {
  readonly cards: ReadonlySet<string>;
  readonly links: ReadonlySet<string>;
}

/** The selected card's chain: over blocking links where it has any, else all that it needs and all that needs it. */
export function highlightChain(links: readonly Link[], selected: string): Highlight {
  const own = links.filter(({ from, to }) => from === selected || to === selected);
  const held = own.some((link) => link.blocking);
  const followed = links.filter((link) => (held ? link.blocking : !link.tucked));
  const side = (near: 'from' | 'to', far: 'from' | 'to') => {
    const byEnd = groupBy(followed, (link) => link[near]);
    const cards = reachable([selected], (id) => byEnd.get(id)?.map((link) => link[far]) ?? []);
    return followed.filter((link) => cards.has(link[near]));
  };
  const chain = [...side('from', 'to'), ...side('to', 'from'), ...own.filter((link) => link.tucked && !held)];
  return {
    cards: new Set([selected, ...chain.flatMap(({ from, to }) => [from, to])]),
    links: new Set(chain.map((link) => link.id)),
  };
}
