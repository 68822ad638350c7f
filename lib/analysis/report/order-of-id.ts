import { byId, placeIn } from '../../base/collections';
import type { Draft } from '../tracers/graph-builder';
import type { Vertex } from '../graph/graph';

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
