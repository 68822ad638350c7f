import type { ClusterSummary, ClusterView } from '../api/cluster-view';
import type { NodeId } from '../kube/ref';
import type { NodeDetail } from '../report/node-detail';
import type { Viewer } from './viewer';

/** Every read of a cluster, narrowed to a viewer. An unknown cluster reads as undefined, or answers 404. */
export interface Clusters {
  readonly names: readonly string[];
  /** With `at`, an ISO time, the Report is the one of that moment, and absent if none was recorded. */
  view(viewer: Viewer, name: string, at?: string): Promise<ClusterView | undefined>;
  /** Waits for no slow cluster: one whose access reviews are late comes without its overview. */
  summaries(viewer: Viewer): Promise<ClusterSummary[]>;
  detail(viewer: Viewer, name: string, id: NodeId): Promise<NodeDetail | undefined>;
  /** JSON with an ETag, serialised once per scope and change. Honours `?at=` and `If-None-Match`. */
  respond(request: Request, viewer: Viewer, name: string, part: 'report' | 'causes' | 'view'): Promise<Response>;
  /** The SSE response, with the events of `StreamEvents`. */
  stream(request: Request, viewer: Viewer, name: string): Promise<Response>;
  /** Makes open streams ask at once whether their viewers' rights still stand, as after a revocation. */
  recheckViewers(): void;
}
