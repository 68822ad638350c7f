import { DIAGRAM_COLOURS, DIAGRAM_INK, withHandles, type Diagram } from './diagram';
import { EDGE_NAMES } from '../report/edge-words';

/** Graphviz expands backslash sequences and HTML entities in a quoted label. */
const escape = (text: string) => text.replace(/\p{C}/gu, ' ').replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');

/** A Graphviz digraph with each prerequisite on the left. Blocking edges are thick. */
export function toDot(diagram: Diagram): string {
  const { nodes, edges } = withHandles(diagram);
  const statements = [
    'rankdir=LR',
    `node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, fontcolor="${DIAGRAM_INK}"]`,
    `edge [fontname="Helvetica", fontsize=9, color="${DIAGRAM_COLOURS.unknown.stroke}"]`,
    ...nodes.map(({ handle, lines, state }) => {
      const { fill, stroke } = DIAGRAM_COLOURS[state];
      return `${handle} [label="${lines.map(escape).join('\\n')}", fillcolor="${fill}", color="${stroke}"]`;
    }),
    ...edges.map(({ left, right, type, blocking }) => {
      const dash = type === 'dependsOn' ? '' : ', style=dashed';
      const weight = blocking ? `, penwidth=2.5, color="${DIAGRAM_COLOURS.blocked.stroke}"` : '';
      return `${left} -> ${right} [label="${EDGE_NAMES[type]}"${dash}${weight}]`;
    }),
  ];
  return ['digraph holdup {', ...statements.map((statement) => `  ${statement};`), '}'].join('\n');
}
