import type { Logger } from 'pino';
import type { StreamForm } from '../../api/cluster-view';
import { Clusters } from '../../engine/clusters';
import type { Viewer } from '../../engine/viewer';
import { EventChannel } from './event-channel';
import { errorResponse } from './json-response';
import { pastReportResponse } from './past-report-response';
import { type Part, viewResponse } from './view-response';
import { agreeOnGzip, type SocketSide } from './socket-side';

const noSuchCluster = (name: string): Response =>
  errorResponse(404, `Holdup watches no cluster named "${name}".`, 'GET /api/v1/clusters lists them.');

/** The engine's reads and subscriptions over HTTP. */
export class ClusterResponses {
  constructor(
    private readonly clusters: Clusters,
    private readonly socketOf: (request: Request) => SocketSide | undefined,
    private readonly log: Logger,
  ) {}

  /** JSON with an ETag. Honours `?at=` and `If-None-Match`. */
  async read(request: Request, viewer: Viewer, name: string, part: Part): Promise<Response> {
    const at = new URL(request.url).searchParams.get('at');
    const socket = this.socketOf(request);
    if (at === null) {
      const view = await this.clusters.view(viewer, name);
      return view ? viewResponse(request, part, view, socket) : noSuchCluster(name);
    }
    const past = await this.clusters.viewAt(viewer, name, at);
    if (!past) return noSuchCluster(name);
    const { view, unavailable } = past;
    if (unavailable) return errorResponse(unavailable.status, unavailable.message);
    if (part === 'report' && view.report) return pastReportResponse(view.report, agreeOnGzip(request, socket));
    return viewResponse(request, part, view, socket);
  }

  /** The SSE response, with the events of `StreamEvents`. */
  async stream(request: Request, viewer: Viewer, name: string, form: StreamForm = 'plain'): Promise<Response> {
    if (!this.clusters.names.includes(name)) return noSuchCluster(name);
    // Nobody reads the body of an answer to HEAD, so nothing would ever end it.
    if (request.method === 'HEAD') return new Response(null, { headers: { 'content-type': 'text/event-stream' } });

    const channel = new EventChannel(request, this.socketOf(request), form, () =>
      this.log.warn({ cluster: name }, 'Dropped a viewer who fell too far behind'),
    );
    await this.clusters.subscribe(viewer, name, channel);
    return channel.response;
  }
}
