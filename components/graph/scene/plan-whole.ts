import { compareText, groupBy } from '@/lib/base/collections';
import { formatCount } from '@/lib/base/format';
import type { NodeId } from '@/lib/kube/ref';
import { wiringOf } from '@/lib/report/chains';
import { isApp, joinApps, type AppsRequest } from './apps';
import { cardsByNode, joinCards, tuckClutter } from './canvas-edges';
import { groupFold, GROUPINGS, type FoldMode } from './grouping';
import { MOST_CARDS, type Fold, type Plan } from './scene';

const GROUPS_STEP = 28;
const MEMBERS_STEP = 36;
/** It leaves room to open two of them. */
const MOST_GROUPS = MOST_CARDS - 2 * MEMBERS_STEP;
const [NEXT_GROUPS, QUIET_GROUPS] = ['more:groups', 'more:quiet-groups'];

interface WholeRequest extends AppsRequest {
  readonly ids: readonly NodeId[];
  /** When absent, up to `unfoldedUpTo` apps are drawn one by one, and more are folded by namespace. */
  readonly fold?: FoldMode;
  readonly unfoldedUpTo: number;
  readonly selected?: NodeId;
}

type Cards = Pick<Plan, 'shape' | 'nodes' | 'parts' | 'folds'>;

function cardsOf(request: WholeRequest): Cards {
  const { ids, fold, unfoldedUpTo, opened } = request;
  if (fold === 'nothing' && ids.length <= MOST_CARDS) return { shape: 'objects', nodes: ids, folds: [] };
  const apps = joinApps(ids, request);
  // Unfolding one app must not fold them all.
  const count = (opened.size > 0 ? joinApps(ids, { ...request, opened: new Map() }) : apps).nodes.length;
  const few = !fold && count <= unfoldedUpTo && apps.nodes.length <= MOST_CARDS;
  return few ? { shape: 'apps', ...apps, folds: [] } : { shape: 'groups', ...apps, ...foldGroups(apps, request) };
}

/** Every node, on a card of its own, on its app's, or counted in its group's. */
export function planWhole(request: WholeRequest): Plan {
  const cards = cardsOf(request);
  // A card for many groups is no place in the graph, so it has no edges.
  const places = cards.folds.filter(({ id }) => id !== NEXT_GROUPS && id !== QUIET_GROUPS);
  const joined = joinCards(request.edges, cardsByNode({ ...cards, folds: places }));
  const refused = request.fold === 'nothing' && cards.shape !== 'objects';
  return {
    ...cards,
    note: refused ? `More than ${MOST_CARDS} objects stay folded. Filter them first.` : undefined,
    edges: tuckClutter(joined, new Set(cards.folds.map(({ id }) => id))),
  };
}

/** Groups with a cause come first, then those with the most unhealthy nodes. */
function foldGroups(
  apps: ReturnType<typeof joinApps>,
  { edges, causes, unhealthy, fold, selected, opened }: WholeRequest,
) {
  const { keyOf, describe, plural } = GROUPINGS[fold === 'owner' ? 'owner' : 'namespace'];
  const wiring = wiringOf(edges);
  const [atFault, isUnhealthy] = [new Set(causes.flatMap((cause) => cause.nodes)), new Set(unhealthy)];
  const trouble = (id: NodeId) => (atFault.has(id) ? apps.nodes.length : Number(isUnhealthy.has(id)));
  const groups = [...groupBy(apps.nodes, (id) => keyOf(id, apps.parts.get(id), wiring))]
    .map(([key, cards]) => ({ key, cards, trouble: cards.reduce((sum, id) => sum + trouble(id), 0) }))
    .sort((a, b) => b.trouble - a.trouble || b.cards.length - a.cards.length);

  const steps = (id: string) => opened.get(id) ?? 0;
  const rest = groups.splice(Math.min(GROUPS_STEP * (1 + steps(NEXT_GROUPS)), MOST_GROUPS));
  const troubled = rest.filter((group) => group.trouble > 0);
  const quiet = rest.slice(troubled.length);
  groups.push(...quiet.splice(0, Math.min(GROUPS_STEP * steps(QUIET_GROUPS), MOST_GROUPS - groups.length)));

  const [nodes, folds]: [NodeId[], Fold[]] = [[], []];
  const withParts = (id: NodeId) => [id, ...(apps.parts.get(id) ?? [])];
  const pinned = apps.nodes.find((id) => id === selected || (selected && apps.parts.get(id)?.includes(selected)));
  const keepFolded = (cards: readonly NodeId[], card: Omit<Fold, 'members'>) => {
    const folded = cards.filter((id) => id !== pinned);
    if (pinned && folded.length < cards.length) nodes.push(pinned);
    if (folded.length > 0) folds.push({ ...card, members: folded.flatMap(withParts) });
  };

  // Two cards stay free for the other groups, and one for the selected node.
  let spare = MOST_CARDS - groups.length - 3;
  for (const { key, cards } of groups.sort((a, b) => b.trouble - a.trouble || compareText(a.key, b.key))) {
    const id = groupFold(key);
    const count = Math.min(MEMBERS_STEP * steps(id), cards.length, spare);
    const users = (each: NodeId) => wiring.neededBy(each).length;
    const ranked = count > 0 ? cards.toSorted((a, b) => trouble(b) - trouble(a) || users(b) - users(a)) : cards;
    nodes.push(...ranked.slice(0, count));
    spare -= count;
    const { caption, title } = describe(key, cards.filter(isApp).length);
    keepFolded(ranked.slice(count), { id, title, caption: count > 0 ? 'The rest of' : caption });
  }
  if (spare <= 0) folds.forEach((each, index) => (folds[index] = { ...each, full: true }));

  const full = groups.length >= MOST_GROUPS;
  const keepOthers = (others: typeof groups, id: string, caption: string) =>
    keepFolded(
      others.flatMap(({ cards }) => cards),
      { id, caption, title: `${formatCount(others.length)} ${plural}`, full },
    );
  keepOthers(troubled, NEXT_GROUPS, 'More trouble in');
  keepOthers(quiet, troubled.length > 0 ? QUIET_GROUPS : NEXT_GROUPS, 'The rest, in');
  return { nodes, folds };
}
