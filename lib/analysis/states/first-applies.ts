import { perObject } from '../../base/collections';
import { isFluxKind } from '../../flux/kinds';
import { isKustomization } from '../../flux/kinds/kustomization';
import { blockingEdgesTo, type FluxNode, type ResolvedGraph, type ResolvedNode } from '../graph/graph';
import type { NodeStatus } from '../graph/node-status';
import { GRACE } from '../index/grace-periods';
import { findRootCauses, type RootCause } from './roots';

// A cluster does not tell what a Kustomization holds until it has applied it once.

export const isYetToApply = ({ state, progress, flux }: FluxNode): boolean =>
  !!progress && isKustomization(flux) && !flux.inventory && !flux.kubeConfig && state !== 'ready';

export const yetToApply = perObject(({ activeFlux }: ResolvedGraph): FluxNode[] => activeFlux.filter(isYetToApply));

function movesByItself({ reach, members: [end] }: RootCause): boolean {
  if (reach.isCycle || end.status.why.is === 'approval') return false;
  return (
    end.state === 'progressing' ||
    (end.state === 'ready' && !blockingEdgesTo(end).some(({ hold }) => hold?.is === 'expression'))
  );
}

const createdAt = ({ flux }: ResolvedNode) => flux?.created ?? 0;

/**
 * While Kustomizations are on their way to a first apply, a Flux object that is not there may come with one of them.
 * One that was waited for long before they were created stays missing, so that a new app does not quiet an old fault.
 */
export function comingWithFirstApplies(graph: ResolvedGraph): Map<number, NodeStatus> {
  const statuses = new Map<number, NodeStatus>();
  const absent = graph.active.filter(
    (node) => node.state === 'missing' && isFluxKind(node.target) && !node.owner && blockingEdgesTo(node).length,
  );
  if (!absent.length || !yetToApply(graph).length) return statuses;

  const roots = findRootCauses(graph);
  const stuck = new Set(
    roots.flatMap((root) => (movesByItself(root) ? [] : [...root.reach.members, ...root.reach.blocks])),
  );
  const onTheirWay = yetToApply(graph)
    .filter((node) => !stuck.has(node.id) && (node.state === 'progressing' || node.state === 'blocked'))
    .sort((a, b) => createdAt(a) - createdAt(b))
    .slice(0, 4);
  for (const node of absent) {
    const firstWaiter = blockingEdgesTo(node).reduce((first, { from }) => Math.min(first, createdAt(from)), Infinity);
    const makers = onTheirWay.filter((maker) => createdAt(maker) < firstWaiter + GRACE.sameBootstrap);
    if (!makers.length) continue;
    const why = { is: 'may-come', makers: makers.map(({ target }) => target) } as const;
    statuses.set(node.position, { state: 'progressing', message: 'Not there yet', why });
  }
  return statuses;
}
