import { z } from 'zod';
import { onOff } from '../common/setting';
import type { NodeId } from '../kube/ref';
import { wiringOf } from '../report/chains';
import { diagramNode } from '../render/diagram';
import { toDot } from '../render/dot';
import { toMermaid } from '../render/mermaid';
import { reach } from '../report/reach';
import type { Report } from '../report/report';
import { defineCommand } from './command';
import { resolveNode } from './resolve-node';
import { unreadKinds } from './unread-kinds';

const WRITERS = { mermaid: toMermaid, dot: toDot };
/** Mermaid's default `maxEdges`. */
const MERMAID_MOST_EDGES = 500;

function around(report: Report, id: NodeId): Set<NodeId> {
  const wiring = wiringOf(report.edges);
  return new Set([...reach(wiring, id, 'needs').keys(), ...reach(wiring, id, 'neededBy').keys()]);
}

export const graphCommand = defineCommand({
  usage: 'graph [ref]',
  describe: 'print the graph as Mermaid or DOT; with an object, all that it needs and all that needs it',
  settings: {
    format: {
      flag: '--format <name>',
      describe: 'mermaid (the default) or dot',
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

    terminal.print(
      WRITERS[values.format]({ nodes: report.nodes.filter(({ id }) => kept(id)).map(diagramNode), edges }),
    );
    if (values.format === 'mermaid' && edges.length > MERMAID_MOST_EDGES) {
      terminal.warn(
        `Mermaid draws ${MERMAID_MOST_EDGES} edges by default, and this has ${edges.length}. Name an object, or use --blocked, -n or --format dot.`,
      );
    }
    const unread = unreadKinds(report);
    if (!unread) return 0;
    terminal.warn(`The graph is incomplete: these kinds could not be read: ${unread}.`);
    return 2;
  },
});
