// A cluster does not tell what a Kustomization holds until it has applied it once.
import { isFluxKind } from '../../flux/kinds';
import { perObject } from '../../base/collections';
import { GRACE } from '../index/grace-periods';
import type { Draft } from '../tracers/graph-builder';
import type { Root } from '../causes/root-causes';
import { waitsOn, type FluxVertex, type Vertex } from '../graph/graph';

export const yetToApply = perObject(({ fluxVertices }: Draft): FluxVertex[] =>
  fluxVertices
    .filter(({ state, progress }) => state !== 'ready' && progress)
    .filter(({ known: { flux } }) => flux.kind === 'Kustomization' && !flux.inventory && !flux.kubeConfig),
);

function movesByItself({ isCycle, members: [end] }: Root): boolean {
  if (isCycle || end.verdict.why.is === 'approval') return false;
  return (
    end.state === 'progressing' || (end.state === 'ready' && !waitsOn(end).some(({ gate }) => gate === 'expression'))
  );
}

const createdAt = ({ known }: Vertex) => known?.flux?.created ?? 0;

/**
 * While Kustomizations are on their way to a first apply, a Flux object that is not there may come with one of them.
 * One that was waited for long before they were created stays missing, so that a new app does not quiet an old fault.
 */
export function awaitFirstApplies(draft: Draft, roots: readonly Root[]): void {
  const absent = roots
    .map(({ members: [end] }) => end)
    .filter(({ state, target, owner }) => state === 'missing' && isFluxKind(target) && !owner);
  if (!absent.length) return;
  const stuck = new Set(roots.flatMap((root) => (movesByItself(root) ? [] : [...root.members, ...root.blocks])));
  const onTheirWay = yetToApply(draft)
    .filter((vertex) => !stuck.has(vertex) && (vertex.state === 'progressing' || vertex.state === 'blocked'))
    .sort((a, b) => createdAt(a) - createdAt(b))
    .slice(0, 4);
  for (const vertex of absent) {
    const firstWaiter = waitsOn(vertex).reduce((first, { from }) => Math.min(first, createdAt(from)), Infinity);
    const makers = onTheirWay.filter((maker) => createdAt(maker) < firstWaiter + GRACE.sameBootstrap);
    if (!makers.length) continue;
    vertex.state = 'progressing';
    vertex.verdict = { state: 'progressing', message: 'Not there yet', why: { is: 'may-come', makers } };
  }
}
