import type { NodeId } from '@/lib/kube/ref';
import { wiringOf } from '@/lib/report/chains';
import { compareText } from '@/lib/base/collections';
import type { Cause, Edge } from '@/lib/report/report';
import { formatCount } from '@/lib/base/format';
import { GROUPINGS, type FoldMode } from './grouping';
import { cardsByNode, joinCards, tuckClutter } from './canvas-edges';
import { MOST_CARDS, type Fold, type Opened, type Plan } from './scene';

const GROUPS_STEP = 29;
const MEMBERS_STEP = 36;
const OTHER_GROUPS = 'more:groups';

interface WholeRequest {
  readonly ids: readonly NodeId[];
  readonly edges: readonly Edge[];
  readonly causes: readonly Cause[];
  /** When absent, up to `unfoldedUpTo` nodes are drawn one by one, and more are folded by namespace. */
  readonly fold?: FoldMode;
  readonly unfoldedUpTo: number;
  readonly selected?: NodeId;
  readonly opened: Opened;
}

/** Every node, on a card of its own or counted in its group's. */
export function planWhole(request: WholeRequest): Plan {
  const { ids, edges, fold, unfoldedUpTo } = request;
  const unfolded = fold === 'nothing' ? ids.length <= MOST_CARDS : !fold && ids.length <= unfoldedUpTo;
  const cards = unfolded ? { nodes: ids, folds: [] } : foldGroups(request);
  // The card for all the other groups is no place in the graph, so it has no edges.
  const joined = joinCards(
    edges,
    cardsByNode({ ...cards, folds: cards.folds.filter(({ id }) => id !== OTHER_GROUPS) }),
  );
  const note =
    fold === 'nothing' && !unfolded ? `More than ${MOST_CARDS} objects stay folded. Filter them first.` : undefined;
  return { ...cards, note, edges: tuckClutter(joined, new Set(cards.folds.map(({ id }) => id))) };
}

function foldGroups({ ids, edges, causes, fold, selected, opened }: WholeRequest) {
  const { group, describe, plural } = GROUPINGS[fold === 'owner' ? 'owner' : 'namespace'];
  const wiring = wiringOf(edges);
  const atFault = new Set(causes.flatMap((cause) => cause.nodes));
  const groups = [...group(ids, wiring)]
    .map(([key, members]) => ({ key, members, id: `group:${key}`, faulty: members.some((id) => atFault.has(id)) }))
    .sort((a, b) => Number(b.faulty) - Number(a.faulty) || b.members.length - a.members.length);

  const named = Math.min(GROUPS_STEP * (1 + (opened.get(OTHER_GROUPS) ?? 0)), MOST_CARDS - 2 * MEMBERS_STEP);
  const [shownGroups, others] = [groups.slice(0, named), groups.slice(named)];
  const [nodes, folds]: [NodeId[], Fold[]] = [[], []];
  // One card stays free for the other groups, and one for the selected node.
  let spare = MOST_CARDS - shownGroups.length - 2;
  const keepFolded = (members: readonly NodeId[], card: Omit<Fold, 'members'>) => {
    const rest = members.filter((id) => id !== selected);
    if (selected && rest.length < members.length) nodes.push(selected);
    if (rest.length > 0) folds.push({ ...card, members: rest });
  };

  for (const { id, key, members } of shownGroups.sort(
    (a, b) => Number(b.faulty) - Number(a.faulty) || compareText(a.key, b.key),
  )) {
    const count = Math.min(MEMBERS_STEP * (opened.get(id) ?? 0), members.length, spare);
    const weight = (each: NodeId) => (atFault.has(each) ? ids.length : wiring.neededBy(each).length);
    const ranked = count > 0 ? members.toSorted((a, b) => weight(b) - weight(a)) : members;
    nodes.push(...ranked.slice(0, count));
    spare -= count;
    const { caption, title } = describe(key);
    keepFolded(ranked.slice(count), { id, title, caption: count > 0 ? `${caption}, the rest` : caption });
  }
  const title = `${formatCount(others.length)} more`;
  keepFolded(
    others.flatMap(({ members }) => members),
    { id: OTHER_GROUPS, caption: `Other ${plural}`, title },
  );
  return { nodes, folds };
}
