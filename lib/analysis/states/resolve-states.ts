import { Draft, type Setting } from '../tracers/graph-builder';
import { judgeFluxObjects } from '../edges/draw-edges';
import { addUnhealthyWorkloads, linkAppliers, linkOperators, linkProviders } from '../edges/providers';
import { judgePlaceholder } from './placeholders';
import { judgeResource } from './resources';
import type { Link, Verdict, Vertex } from '../graph/graph';

/** Settles which edges block, and with that every node's state. */
function resolveBlocking({ vertices }: Draft): void {
  const unready: Vertex[] = [];
  const block = (link: Link) => {
    if (link.from.state === 'declared' || link.from.state === 'terminating') return;
    link.blocking = true;
    if (link.from.state === 'ready') unready.push(link.from);
    link.from.state = 'blocked';
  };
  for (const vertex of vertices) {
    vertex.state = vertex.verdict.state;
    if (vertex.state !== 'ready' && vertex.state !== 'declared') unready.push(vertex);
    for (const link of vertex.links) if (link.holds === true) block(link);
  }
  for (const vertex of unready) for (const link of vertex.incoming) if (link.holds === 'unless-ready') block(link);
}

const UNREACHABLE: Verdict = { state: 'unknown', message: 'Its cluster cannot be reached', why: { is: 'unreachable' } };

function judgeOther(draft: Draft, vertex: Vertex): Verdict {
  if (vertex.incoming.some((link) => link.holds && link.needs?.is === 'cluster')) return UNREACHABLE;
  return vertex.known ? judgeResource(draft, vertex, vertex.known) : judgePlaceholder(draft, vertex);
}

/** Every node with its state, and every edge with whether it blocks. */
export function buildGraph(setting: Setting, last: Draft | undefined): Draft {
  const draft = new Draft(setting, last);
  judgeFluxObjects(draft, last);
  addUnhealthyWorkloads(draft);
  linkOperators(draft);
  for (const vertex of draft.vertices) if (!vertex.known?.flux) vertex.verdict = judgeOther(draft, vertex);
  linkAppliers(draft);
  linkProviders(draft);
  resolveBlocking(draft);
  return draft;
}
