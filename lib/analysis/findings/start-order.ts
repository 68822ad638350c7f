// On a fresh cluster each node is first applied, then ready. A step is one of those two moments of one node.
import type { Draft } from '../tracers/graph-builder';
import { descendsFrom } from '../edges/providers';
import type { Link, Vertex } from '../graph/graph';
import { StepGraph } from './step-graph';

export const applied = ({ index }: Vertex): number => index * 2;
export const ready = ({ index }: Vertex): number => index * 2 + 1;
export const vertexAt = ({ vertices }: Draft, step: number): Vertex => vertices[step >> 1] as Vertex;

/** Started by hand or by the operator, with whatever it needs to start. */
function isRoot(vertex: Vertex): boolean {
  const { owner, known } = vertex;
  if (owner && owner !== vertex && owner.target.kind !== 'FluxInstance') return false;
  return known?.flux?.kind === 'Kustomization' && !known.flux.dependencies.length;
}

/** Whether something was there before its applier: what a root, or that very applier, starts from. */
function isSeeded({ from, to }: Link): boolean {
  if (from.target.kind === 'FluxInstance' || isRoot(from)) return true;
  if (from.target.kind === 'ExternalArtifact') return false;
  return from.incoming.some(
    (use) =>
      (use.type === 'source' || use.type === 'input') &&
      (use.from === to || (isRoot(use.from) && descendsFrom(to, use.from))),
  );
}

/** The step of `from` that an edge holds back, and the step of `to` that it waits for. */
export function stepsOf(draft: Draft, link: Link): readonly [number, number] | undefined {
  const { from, to, type, weak } = link;
  switch (type) {
    case 'healthCheck':
      return weak ? undefined : [ready(from), ready(to)];
    case 'dependsOn':
      return [applied(from), weak ? applied(to) : ready(to)];
    case 'source':
      return [applied(from), ready(to)];
    case 'appliedBy':
      return draft.ownership.shared.has(from.id) || isSeeded(link) ? undefined : [applied(from), applied(to)];
    default:
      return weak ? undefined : [applied(from), applied(to)];
  }
}

/** The order of all steps, by the edges that `counts` lets in. */
export function startOrder(draft: Draft, counts: (link: Link) => boolean): StepGraph {
  const mostEdges = draft.vertices.reduce((sum, { links }) => sum + links.length + 1, 0);
  const order = new StepGraph(draft.vertices.length * 2, mostEdges);
  for (const vertex of draft.vertices) {
    order.add(ready(vertex), applied(vertex));
    for (const link of vertex.links) {
      const steps = counts(link) ? stepsOf(draft, link) : undefined;
      if (steps) order.add(steps[0], steps[1]);
    }
  }
  return order;
}
