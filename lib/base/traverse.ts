// No recursion here: chains may be 10,000 deep.

/** Everything that `next` leads to from `starts`, the starts included, nearest first. */
export function reachable<T>(starts: Iterable<T>, next: (vertex: T) => Iterable<T>): Set<T> {
  const seen = new Set(starts);
  for (const vertex of seen) for (const neighbour of next(vertex)) seen.add(neighbour);
  return seen;
}

/** Every node that `next` leads to, nearest first, with the node that it was reached from. */
export function walk(starts: Iterable<string>, next: (id: string) => readonly string[]): Map<string, string | null> {
  const reachedFrom = new Map<string, string | null>();
  for (const id of starts) reachedFrom.set(id, null);
  for (const id of reachedFrom.keys()) {
    for (const other of next(id)) if (!reachedFrom.has(other)) reachedFrom.set(other, id);
  }
  return reachedFrom;
}

/** The way from `end` back to where its walk started. */
export function pathBack(reachedFrom: ReadonlyMap<string, string | null>, end: string): string[] {
  const path: string[] = [];
  for (let id: string | null | undefined = end; id; id = reachedFrom.get(id)) path.push(id);
  return path;
}

interface Visit<T> {
  readonly vertex: T;
  readonly index: number;
  readonly neighbours: readonly T[];
  cursor: number;
  low: number;
  open: boolean;
}

/** Tarjan's strongly connected components. A component comes after all that it leads to. */
export function stronglyConnected<T>(vertices: Iterable<T>, next: (vertex: T) => readonly T[]): T[][] {
  const visits = new Map<T, Visit<T>>();
  const open: Visit<T>[] = [];
  const path: Visit<T>[] = [];
  const components: T[][] = [];
  const enter = (vertex: T) => {
    const visit = { vertex, index: visits.size, low: visits.size, neighbours: next(vertex), cursor: 0, open: true };
    visits.set(vertex, visit);
    open.push(visit);
    path.push(visit);
  };
  for (const root of vertices) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      if (visit.cursor < visit.neighbours.length) {
        const neighbour = visit.neighbours[visit.cursor++] as T;
        const seen = visits.get(neighbour);
        if (!seen) enter(neighbour);
        else if (seen.open) visit.low = Math.min(visit.low, seen.index);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, visit.low);
      if (visit.low !== visit.index) continue;
      const members = open.splice(open.lastIndexOf(visit));
      for (const member of members) member.open = false;
      components.push(members.map((member) => member.vertex));
    }
  }
  return components;
}

/** The components that are loops, even of one vertex. */
export const loops = <T>(vertices: Iterable<T>, next: (vertex: T) => readonly T[]): T[][] =>
  stronglyConnected(vertices, next).filter(
    (members) => members.length > 1 || members.some((only) => next(only).includes(only)),
  );

/** A shortest way from `start` round to itself, beginning with `start`. Empty when there is none. */
export function shortestLoop<T>(start: T, next: (vertex: T) => Iterable<T>): T[] {
  const cameFrom = new Map<T, T | undefined>([[start, undefined]]);
  for (const vertex of cameFrom.keys()) {
    for (const neighbour of next(vertex)) {
      if (neighbour === start) {
        const way: T[] = [];
        for (let step: T | undefined = vertex; step !== undefined; step = cameFrom.get(step)) way.push(step);
        return way.reverse();
      }
      if (!cameFrom.has(neighbour)) cameFrom.set(neighbour, vertex);
    }
  }
  return [];
}
