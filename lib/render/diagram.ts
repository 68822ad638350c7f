import type { Edge, ReportNode, State } from '../report/report';

export interface DiagramNode {
  readonly id: string;
  readonly lines: readonly string[];
  readonly state: State;
}

/** What Mermaid and DOT are written from. */
export interface Diagram {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly Pick<Edge, 'from' | 'to' | 'type' | 'blocking'>[];
}

export const diagramNode = ({ id, kind, namespace, name, state }: ReportNode): DiagramNode => ({
  id,
  lines: [kind, namespace ? `${namespace}/${name}` : name, state],
  state,
});

const RED = { fill: '#fdeced', stroke: '#e5484d' };
const VIOLET = { fill: '#f2edfe', stroke: '#8b5cf6' };
const GREY = { fill: '#f0f2f5', stroke: '#98a1b0' };

export const DIAGRAM_INK = '#161a22';
export const DIAGRAM_COLOURS: Record<State, { fill: string; stroke: string }> = {
  failed: RED,
  missing: RED,
  blocked: { fill: '#fcf3e4', stroke: '#e8960c' },
  terminating: VIOLET,
  suspended: VIOLET,
  unknown: GREY,
  progressing: { fill: '#e9f1fe', stroke: '#3b82f6' },
  declared: GREY,
  ready: { fill: '#e8f5ef', stroke: '#2fa86b' },
};

/** The nodes under short names that need no quoting, and the edges that have both ends among them. */
export function withHandles({ nodes, edges }: Diagram) {
  const handles = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  return {
    nodes: nodes.map((node, index) => ({ ...node, handle: `n${index}` })),
    edges: edges.flatMap(({ from, to, type, blocking }) => {
      const [left, right] = [handles.get(to), handles.get(from)];
      return left && right ? { left, right, type, blocking } : [];
    }),
  };
}
