import type { NodeId } from '@/lib/kube/ref';
import { wiringOf } from '@/lib/report/chains';
import { reach } from '@/lib/report/reach';
import type { Edge } from '@/lib/report/report';
import { formatCount } from '@/lib/base/format';
import { foldTree } from './fold-tree';
import { cardsByNode, joinCards, tuckClutter } from './canvas-edges';
import { MOST_CARDS, type Opened, type Plan } from './scene';

interface FocusRequest {
  readonly focus: NodeId;
  readonly edges: readonly Edge[];
  readonly selected?: NodeId;
  readonly opened: Opened;
}

/** All that one node needs, and all that needs it. */
export function planFocus({ focus, edges, selected, opened }: FocusRequest): Plan {
  const wiring = wiringOf(edges);
  const [above, below] = [reach(wiring, focus, 'needs'), reach(wiring, focus, 'neededBy')];
  const shared = { opened, pinned: selected, room: MOST_CARDS / 2 };
  const trees = [
    foldTree({ ...shared, name: 'needs', reachedFrom: above, skip: () => false }),
    foldTree({ ...shared, name: 'needed-by', reachedFrom: below, skip: (id) => above.has(id) }),
  ];
  const cards = { nodes: trees.flatMap((tree) => tree.nodes), folds: trees.flatMap((tree) => tree.folds) };
  const cardOf = cardsByNode(cards);

  const onTree = ({ from, to }: Edge) => above.get(to) === from || (!above.has(from) && below.get(from) === to);
  const betweenNamed = ({ from, to }: Edge) => cardOf.get(from) === from && cardOf.get(to) === to;
  const ways = new Map(joinCards(edges.filter(onTree), cardOf).map((edge) => [edge.id, edge]));
  const shortcuts = joinCards(cards.nodes.flatMap((id) => wiring.needs(id)).filter(betweenNamed), cardOf);
  const joined = [...new Map([...ways, ...shortcuts.map((edge) => [edge.id, edge] as const)]).values()];
  // The way from the focus to each card is the answer, so it is never tucked away.
  const tidied = tuckClutter(joined, new Set()).map(({ tucked, ...edge }): Plan['edges'][number] => {
    const opposesWay = ways.has(`${edge.to} ${edge.from}`);
    return !ways.has(edge.id) && (tucked || opposesWay) ? { ...edge, tucked: true } : edge;
  });
  const dependents = below.size - 1;
  const note = `It needs ${formatCount(above.size - 1)}, and ${formatCount(dependents)} ${dependents === 1 ? 'needs' : 'need'} it, directly or not.`;
  return { ...cards, edges: tidied, note };
}
