import { byId, placeIn } from '../collections';
import type { Draft } from './draft';
import type { Vertex } from './vertex';

/** All vertices, sorted. The Flux objects are in order already, and the others are mostly few. */
export function inOrderOfId({ vertices, fluxVertices }: Draft): Vertex[] {
  const sorted: Vertex[] = [];
  let taken = 0;
  const takeUpTo = (end: number) => {
    while (taken < end) sorted.push(fluxVertices[taken++] as Vertex);
  };
  for (const other of vertices.slice(fluxVertices.length).sort(byId)) {
    takeUpTo(placeIn<Vertex>(fluxVertices, other, byId));
    sorted.push(other);
  }
  takeUpTo(fluxVertices.length);
  return sorted;
}
