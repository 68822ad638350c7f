import type { Clusters } from '../engine/clusters';
import type { Viewer } from '../engine/viewer';
import type { History } from '../history/history';
import type { Links } from '../share/links';
import { ClusterResponses } from './responses/cluster-responses';

/** The services that the launcher builds once, for the routes in `app/`. */
export interface Runtime {
  readonly clusters: Clusters;
  readonly responses: ClusterResponses;
  readonly history: History;
  readonly links: Links;
  /** Who the launcher's guard found behind a request, by the value of `REQUEST_HEADER`. */
  viewerOf(requestId: string): Viewer | undefined;
}

/** The launcher sets it, over whatever a client sent. */
export const REQUEST_HEADER = 'x-holdup-request';

// Each route has its own copy of this module, so the one runtime lives on `globalThis`.
const holder = globalThis as { holdupRuntime?: Runtime };

export function installRuntime(built: Runtime): void {
  holder.holdupRuntime = built;
}

export function runtime(): Runtime {
  if (!holder.holdupRuntime) throw new Error('Holdup runs under its own launcher: start it with `npm start`.');
  return holder.holdupRuntime;
}
