import type { NodeId } from '@/lib/kube/ref';
import { groupBy } from '@/lib/base/collections';
import { EDGE_TYPES, type Edge } from '@/lib/report/report';
import { reachable } from '@/lib/base/traverse';
import type { Link, Plan } from './scene';

/** A card that more than this many need is a hub, unless they say so in `dependsOn`. */
const HUB_SIZE = 4;
const MOST_LINKS_OUT = 10;
const MOST_LINKS_INTO_FOLD = 2;

/** The card that stands for each node. */
export function cardsByNode({ nodes, folds }: Pick<Plan, 'nodes' | 'folds'>): Map<NodeId, string> {
  const cardOf = new Map<NodeId, string>(nodes.map((id) => [id, id]));
  for (const fold of folds) for (const id of fold.members) cardOf.set(id, fold.id);
  return cardOf;
}

const precedence = ({ blocking, type }: Pick<Edge, 'blocking' | 'type'>) =>
  EDGE_TYPES.indexOf(type) - (blocking ? EDGE_TYPES.length : 0);

/** One link for each pair of cards that edges join. It takes after the edge that matters most. */
export function linkCards(edges: Iterable<Edge>, cardOf: ReadonlyMap<NodeId, string>): Link[] {
  // Tens of thousands of edges pass through here, so no key is built for any of them.
  const chosen = new Map<string, Map<string, Edge>>();
  for (const edge of edges) {
    const from = cardOf.get(edge.from);
    const to = from && cardOf.get(edge.to);
    if (!from || !to || (from === to && edge.from !== edge.to)) continue;
    let byTo = chosen.get(from);
    if (!byTo) chosen.set(from, (byTo = new Map()));
    const known = byTo.get(to);
    if (!known || precedence(edge) < precedence(known)) byTo.set(to, edge);
  }
  return [...chosen].flatMap(([from, byTo]) =>
    [...byTo].map(([to, { type, blocking }]) => ({ id: `${from} ${to}`, from, to, type, blocking })),
  );
}

/** Tucks away the links that would make a hairball. `blocking` has no say, so that a change of status moves no card. */
export function tuckClutter(links: readonly Link[], folds: ReadonlySet<string>): Link[] {
  const tucked = new Set<Link>(loopingAppliers(links));
  const standing = () => links.filter((link) => !tucked.has(link));
  const tuck = (some: readonly Link[]) => some.forEach((link) => tucked.add(link));

  // Nearly every group takes its sources from one namespace, and is applied from there.
  tuck(links.filter(({ to, type }) => folds.has(to) && (type === 'source' || type === 'appliedBy')));

  tuck(metNeeds(standing()));

  const shared = standing().filter(({ type }) => type !== 'dependsOn' && type !== 'healthCheck');
  const spokes = [...groupBy(shared, (link) => `${link.to} ${link.type}`).values()].filter(
    (group) => group.length > HUB_SIZE,
  );
  const isSpoke = new Set(spokes.flat());
  const attached = new Set(standing().flatMap((link) => (isSpoke.has(link) ? [] : link.from)));
  tuck([...isSpoke].filter((link) => attached.has(link.from)));

  for (const group of groupBy(standing(), (link) => link.to).values()) {
    if (group.length > MOST_LINKS_OUT) tuck(group.filter((link) => folds.has(link.from) || link.type !== 'dependsOn'));
  }
  for (const [from, group] of groupBy(standing(), (link) => link.from)) {
    if (folds.has(from)) tuck(group.slice(MOST_LINKS_INTO_FOLD));
  }
  return links.map((link) => (tucked.has(link) ? { ...link, tucked: true } : link));
}

/** The cards that a card leads to over the links of any type but one. */
function leadsWithout(links: readonly Link[], type: Link['type']): (card: string) => ReadonlySet<string> {
  const byFrom = groupBy(
    links.filter((link) => link.type !== type),
    (link) => link.from,
  );
  return (card) => reachable([card], (id) => byFrom.get(id)?.map((link) => link.to) ?? []);
}

/** An owner that waits for what it applies would be drawn on both sides of it. Its wait is the link to keep. */
function loopingAppliers(links: readonly Link[]): Link[] {
  const leadsTo = leadsWithout(links, 'appliedBy');
  return links.filter(({ type, from, to }) => type === 'appliedBy' && leadsTo(to).has(from));
}

/** An inferred need adds nothing where the declared links already order the two. */
function metNeeds(links: readonly Link[]): Link[] {
  const leadsTo = leadsWithout(links, 'needs');
  return links.filter(({ type, from, to }) => type === 'needs' && leadsTo(from).has(to));
}
