import type { ElkNode } from 'elkjs/lib/elk-api';
import type { Layout } from './geometry';
import type { Part } from './part';

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'RIGHT',
  'elk.edgeRouting': 'ORTHOGONAL',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': '22',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  // Edges enter at one height, so that cards line up.
  'elk.spacing.portPort': '0',
  'elk.layered.spacing.nodeNodeBetweenLayers': '24',
  'elk.layered.spacing.edgeNodeBetweenLayers': '12',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
};
const CAREFUL = {
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.thoroughness': '5',
  'elk.layered.considerModelOrder.strategy': 'PREFER_NODES',
};
/** Several times faster, for parts that have more than `CAREFUL_UP_TO` edges. */
const QUICK = {
  'elk.layered.thoroughness': '1',
  'elk.layered.nodePlacement.strategy': 'SIMPLE',
  'elk.layered.crossingMinimization.greedySwitch.type': 'OFF',
};
const CAREFUL_UP_TO = 120;

/** Edges that leave one card share a trunk. Those that enter one have their own, or the trunks would suggest edges that are not there. */
const exitOf = (card: string) => `exit:${card}`;

export async function layOutWithElk(
  { cards, edges }: Part,
  elk: (graph: ElkNode) => Promise<ElkNode>,
): Promise<Layout> {
  const children = cards.map((card) => ({
    ...card,
    layoutOptions: {
      'elk.alignment': 'LEFT',
      'elk.portConstraints': 'FIXED_SIDE',
      'elk.portAlignment.default': 'CENTER',
    },
    ports: [{ id: exitOf(card.id), layoutOptions: { 'elk.port.side': 'EAST' } }],
  }));
  const graph: ElkNode = {
    id: 'root',
    layoutOptions: { ...OPTIONS, ...(edges.length > CAREFUL_UP_TO ? QUICK : CAREFUL) },
    children,
    edges: edges.map(({ id, from, to }) => ({ id, sources: [exitOf(to)], targets: [from] })),
  };
  const placed = await elk(graph);
  return {
    width: placed.width ?? 0,
    height: placed.height ?? 0,
    boxes: new Map(
      placed.children?.map(({ id, x = 0, y = 0, width = 0, height = 0 }) => [id, { x, y, width, height }]),
    ),
    routes: new Map(
      placed.edges?.map(({ id, sections = [] }) => [
        id,
        sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]),
      ]),
    ),
  };
}
