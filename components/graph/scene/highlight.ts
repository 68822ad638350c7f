import { groupBy } from '@/lib/base/collections';
import { reachable } from '@/lib/base/traverse';
import type { CanvasEdge } from './scene';

export interface Highlight {
  readonly cards: ReadonlySet<string>;
  readonly edges: ReadonlySet<string>;
}

/** The selected card's chain: over blocking edges where it has any, else all that it needs and all that needs it. */
export function highlightChain(edges: readonly CanvasEdge[], selected: string): Highlight {
  const own = edges.filter(({ from, to }) => from === selected || to === selected);
  const held = own.some((edge) => edge.blocking);
  const followed = edges.filter((edge) => (held ? edge.blocking : !edge.tucked));
  const side = (near: 'from' | 'to', far: 'from' | 'to') => {
    const byEnd = groupBy(followed, (edge) => edge[near]);
    const cards = reachable([selected], (id) => byEnd.get(id)?.map((edge) => edge[far]) ?? []);
    return followed.filter((edge) => cards.has(edge[near]));
  };
  const chain = [...side('from', 'to'), ...side('to', 'from'), ...own.filter((edge) => edge.tucked && !held)];
  return {
    cards: new Set([selected, ...chain.flatMap(({ from, to }) => [from, to])]),
    edges: new Set(chain.map((edge) => edge.id)),
  };
}
