import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import type { Size } from './geometry';
import type { Part } from './part';

/** A card's column, and the height of its middle. */
export interface Slot extends Size {
  readonly column: number;
  readonly y: number;
}

export interface Columns {
  readonly slots: ReadonlyMap<string, Slot>;
  /** For each edge, the height at which it passes each column between its ends, from left to right. */
  readonly lanes: ReadonlyMap<string, readonly number[]>;
  readonly height: number;
}

/** Puts the cards in columns, each prerequisite to the left. One edge of each cycle has to run the other way. */
export function inColumns({ cards, edges }: Part, alignment: 'top' | 'middle'): Columns {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', align: alignment === 'top' ? 'UL' : undefined, nodesep: 22, edgesep: 8 });
  for (const { id, width, height } of cards) graph.setNode(id, { width, height });
  for (const { id, from, to } of edges) graph.setEdge(to, from, {}, id);
  // The causes come in rank order, and keep it from top to bottom.
  const ends = cards.filter(({ id }) => !edges.some(({ from }) => from === id)).map(({ id }) => id);
  const constraints = ends.slice(1).map((right, index) => ({ left: ends[index] as string, right }));
  layout(graph, { useDynamic: false, constraints });

  // Dagre keeps every second rank for the labels of edges.
  const slots = new Map(
    cards.map(({ id, width, height }) => {
      const { rank = 0, y = 0 } = graph.node(id);
      return [id, { column: rank / 2, y: Math.round(y), width, height }];
    }),
  );
  const lanesOf = ({ id, from, to }: Part['edges'][number]) => {
    const inner = graph.edge(to, from, id).points?.slice(1, -1) ?? [];
    return inner
      .filter((_, index) => index % 2 === 1)
      .sort((a, b) => a.x - b.x)
      .map(({ y }) => Math.round(y));
  };
  const lanes = new Map(edges.map((edge) => [edge.id, lanesOf(edge)]));
  return { slots, lanes, height: Math.ceil(graph.graph().height ?? 0) };
}
