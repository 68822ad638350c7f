import * as z from 'zod';
import { onOff } from '../common/setting';
import type { NodeId } from '../kube/ref';
import { wiringOf } from '../report/chains';
import { diagramNode } from '../render/diagram';
import { toDot } from '../render/dot';
import { mermaidExcess, toMermaid } from '../render/mermaid';
import { reach } from '../report/reach';
import type { Report } from '../report/report';
import { defineCommand } from './command';
import { resolveNode } from './resolve-node';
import { whyIncomplete } from './why-incomplete';

const WRITERS = { mermaid: toMermaid, dot: toDot };

function around(report: Report, id: NodeId): Set<NodeId> {
  const wiring = wiringOf(report.edges);
  return new Set([...reach(wiring, id, 'needs').keys(), ...reach(wiring, id, 'neededBy').keys()]);
}

export const graphCommand = defineCommand({
  usage: 'graph [ref]',
  describe: 'print the graph as Mermaid or DOT; with an object, only its dependencies and dependents',
  settings: {
    format: {
      flag: '--format <name>',
      describe: 'mermaid or dot',
      schema: z.enum(['mermaid', 'dot']).default('mermaid'),
    },
    blocked: { flag: '--blocked', describe: 'only the causes and what they hold up', schema: onOff },
  },

  async run({ values, args: [ref], terminal, read }) {
    const { report } = await read({ beyondNamespaces: ref !== undefined });
    const focused = ref === undefined ? undefined : around(report, resolveNode(report, ref, values.namespace).id);
    const held = values.blocked
      ? new Set(report.causes.flatMap(({ nodes, blocks }) => [...nodes, ...blocks]))
      : undefined;
    const kept = (id: NodeId) => (focused?.has(id) ?? true) && (held?.has(id) ?? true);
    const edges = report.edges.filter(({ from, to, blocking }) => kept(from) && kept(to) && (blocking || !held));

    const diagram = { nodes: report.nodes.filter(({ id }) => kept(id)).map(diagramNode), edges };
    terminal.print(WRITERS[values.format](diagram));
    const excess = values.format === 'mermaid' && mermaidExcess(diagram);
    if (excess) terminal.warn(`${excess} Name an object, or use --blocked, -n or --format dot.`);
    const unread = whyIncomplete(report);
    if (!unread) return 0;
    terminal.warn(`The graph is incomplete${unread}`);
    return 2;
  },
});
