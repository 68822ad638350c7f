import { failedCleanUp } from '../../flux/failure';
import { awaitsCleanUp, isApplier, revisionOf } from '../../flux/flux-object';
import type { FluxEntry } from '../index/index-cluster';
import { tracerOf } from './edge-facts';
import type { GraphNode } from './graph';

/** Whether a Ready object's source has something new that it has not applied. */
const isBehind = ({ flux, offered }: GraphNode & FluxEntry) =>
  !!offered && isApplier(flux) && !!revisionOf(flux) && !flux.rules.progress.isAtRevision(revisionOf(flux), offered);

/** Whether a Flux object needs nothing now but its controller's attention. */
export function isDue(node: GraphNode & FluxEntry): boolean {
  const { flux, progress, recovered, edges } = node;
  if (!progress || progress.atWork || flux.suspended || flux.deleting) return false;
  if (progress.phase === 'ready') return isBehind(node);
  if (progress.failure && (!recovered || progress.failure.final)) return false;
  return !edges.some((edge) => edge.hold && !tracerOf(edge));
}

/** Whether it is due, half done or to be cleaned up. A failure of its own stays its own cause. */
export function needsItsController(node: GraphNode & FluxEntry): boolean {
  const { flux, progress } = node;
  return isDue(node) || (awaitsCleanUp(flux) && !failedCleanUp(flux)) || (!!progress?.atWork && !progress.failure);
}
