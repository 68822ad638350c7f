import type { NodeId } from '../../kube/ref';
import { append, byId } from '../../base/collections';
import { loops, reachable } from '../../base/traverse';
import type { Draft } from '../tracers/graph-builder';
import { blockersOf, type Link, type Vertex } from '../graph/graph';

/** A cause before it is put into words. All three lists are sorted. */
export interface Root {
  readonly members: readonly [Vertex, ...Vertex[]];
  readonly isCycle: boolean;
  readonly blocks: readonly Vertex[];
  readonly atRisk: readonly Vertex[];
}

const from = (links: readonly Link[], keep: (link: Link) => boolean) => links.filter(keep).map((link) => link.from);

// What a node applied, or once installed, stays there whatever becomes of that node.
const carriesRisk = ({ type, weak, needs }: Link) =>
  type !== 'appliedBy' && !weak && (type !== 'needs' || needs?.is === 'webhook');

function rootOf(members: Root['members'], isCycle: boolean): Root {
  const own = new Set(members);
  const blocks = [...reachable<Vertex>(members, ({ incoming }) => from(incoming, (link) => link.blocking))];
  const downstream = [
    ...reachable<Vertex>(members, ({ incoming }) => from(incoming, (link) => link.blocking || carriesRisk(link))),
  ];
  // Where the cause is itself ready, only those that it blocks pass the risk on.
  const exposed =
    members[0].state === 'ready'
      ? [...reachable(blocks.slice(members.length), ({ incoming }) => from(incoming, carriesRisk))]
      : downstream;
  return {
    members,
    isCycle,
    blocks: blocks.filter((vertex) => !own.has(vertex)).sort(byId),
    atRisk: exposed.filter((vertex) => vertex.state === 'ready' && !own.has(vertex)).sort(byId),
  };
}

function isEnd(vertex: Vertex): boolean {
  if (vertex.state === 'blocked') return false;
  return (vertex.state === 'failed' && !!vertex.known?.flux) || vertex.incoming.some((link) => link.blocking);
}

/** The ends of blocking edges, their cycles, and failed Flux objects. */
export function findRoots({ vertices }: Draft): Root[] {
  const cycles = loops(
    vertices.filter(({ state }) => state === 'blocked'),
    blockersOf,
  );
  return [
    ...vertices.filter(isEnd).map((vertex) => rootOf([vertex], false)),
    ...cycles.map((members) => rootOf(members.sort(byId) as [Vertex, ...Vertex[]], true)),
  ].sort((a, b) => byId(a.members[0], b.members[0]));
}

/** For each node, the ids of the roots that `reach` puts it under. Nodes under one root share one list. */
export function idsByVertex(
  roots: readonly Root[],
  reach: (root: Root) => readonly Vertex[],
): Map<Vertex, readonly NodeId[]> {
  const lists = new Map<Vertex, (readonly NodeId[])[]>();
  for (const root of roots) {
    const ids = root.members.map(({ id }) => id);
    for (const vertex of reach(root)) append(lists, vertex, ids);
  }
  return new Map(
    [...lists].map(([vertex, [first = [], ...rest]]) => [vertex, rest.length ? first.concat(...rest).sort() : first]),
  );
}
