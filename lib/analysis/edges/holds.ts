import type { EdgeSpec, Hold } from '../graph/edge-facts';
import { findFlux, type IndexedCluster } from '../index/index-cluster';

export const NOT_READY: Hold = { is: 'unless-ready', reason: 'it is not ready' };

/** Whether an edge holds for a better reason than the routine re-run of its target. */
export const holdsFirmly = (cluster: IndexedCluster, { from, to, hold }: EdgeSpec): boolean =>
  !from && !!hold && (hold.is !== 'unless-ready' || findFlux(cluster, to.id)?.progress?.phase !== 'ready');
