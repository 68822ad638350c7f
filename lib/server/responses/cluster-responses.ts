import type { Logger } from 'pino';
import { z } from 'zod';
import type { Viewer } from '@/lib/engine/viewer';
import { within } from '@/lib/common/within';
import type { NodeId } from '@/lib/kube/ref';
import type { NodeDetail } from '@/lib/report/node-detail';
import type { Report } from '@/lib/report/report';
import { makeScope, scopeDetail, type Scope } from '@/lib/report/scope/scope';
import { isStoreError } from '@/lib/store/store-error';
import { clusterResponse, noSuchCluster, type Part } from './cluster-response';
import type { ClusterSession } from '../../engine/session/cluster-session';
import type { ClusterSummary, ClusterView } from '../../api/cluster-view';
import type { Clusters } from '../../engine/clusters';
import { Edition } from './encoded-report';
import { EventChannel } from './event-channel';
import { Feeds } from '../../engine/scoped/scoped-reports';
import { errorResponse, historyUnavailable } from './json-response';
import { overviewOf } from '../../engine/scoped/overview';
import { pastReportResponse } from './past-report-response';
import { viewHead } from '../../engine/scoped/view-head';
import { ViewerStream } from '../../engine/scoped/subscription';
import { agreeOnGzip, type Wire } from './wire';

const SUMMARY_WAIT_MS = 1000;
const LATE = makeScope({
  rights: {},
  refusal: { status: 503, message: 'This cluster is slow to say what you may see.' },
});
const zonedTime = z.iso.datetime({ offset: true });

export interface ClusterServiceParts {
  readonly sessions: readonly ClusterSession[];
  readonly log: Logger;
  scopeFor(viewer: Viewer, cluster: string, report: Report | undefined, detail?: NodeDetail): Promise<Scope>;
  /** Scoped already. Rejects with an error that has an HTTP `status` when that moment is not to be had. */
  reportAt(viewer: Viewer, cluster: string, at: number): Promise<Report>;
  wireOf(request: Request): Wire | undefined;
}

export class ClusterService implements Clusters {
  readonly names: readonly string[];
  private readonly feeds: ReadonlyMap<string, Feeds>;
  private readonly streams = new Set<ViewerStream>();

  constructor(private readonly parts: ClusterServiceParts) {
    this.feeds = new Map(parts.sessions.map((session) => [session.name, new Feeds(session, parts.log)]));
    this.names = [...this.feeds.keys()];
  }

  async view(viewer: Viewer, name: string, at?: string): Promise<ClusterView | undefined> {
    const feeds = this.feeds.get(name);
    if (!feeds) return undefined;
    const { scope, edition: present } = await this.present(viewer, feeds);
    const edition = at && !scope.refusal ? await this.past(viewer, name, at) : present;
    return { ...viewHead(feeds.session, scope), ...(edition instanceof Edition && { report: edition.report }) };
  }

  summaries(viewer: Viewer): Promise<ClusterSummary[]> {
    return Promise.all(
      [...this.feeds.values()].map(async (feeds) => {
        const { scope = LATE, edition } = (await within(SUMMARY_WAIT_MS, this.present(viewer, feeds))) ?? {};
        return { ...viewHead(feeds.session, scope), ...(edition && { overview: overviewOf(edition.report) }) };
      }),
    );
  }

  async detail(viewer: Viewer, name: string, id: NodeId): Promise<NodeDetail | undefined> {
    const feeds = this.feeds.get(name);
    if (!feeds) return undefined;
    const { edition } = await this.present(viewer, feeds);
    // Selecting a node starts watches, which only one who may read it can ask for.
    if (!edition?.report.nodes.some((node) => node.id === id && !node.restricted)) return undefined;
    const detail = await feeds.session.detail(id);
    const report = feeds.session.report();
    return detail && report && scopeDetail(detail, report, await this.parts.scopeFor(viewer, name, report, detail));
  }

  async respond(request: Request, viewer: Viewer, name: string, part: Part): Promise<Response> {
    const feeds = this.feeds.get(name);
    if (!feeds) return noSuchCluster(name);
    const at = new URL(request.url).searchParams.get('at');
    const { scope, edition: present } = await this.present(viewer, feeds);
    const edition = at === null || scope.refusal ? present : await this.past(viewer, name, at);
    if (edition instanceof Response) return edition;
    const wire = this.parts.wireOf(request);
    if (part === 'report' && edition && edition !== present)
      return pastReportResponse(edition.report, agreeOnGzip(request, wire));
    return clusterResponse(request, part, viewHead(feeds.session, scope), edition, wire);
  }

  async stream(request: Request, viewer: Viewer, name: string): Promise<Response> {
    const feeds = this.feeds.get(name);
    if (!feeds) return noSuchCluster(name);
    // Nobody reads the body of an answer to HEAD, so nothing would ever end it.
    if (request.method === 'HEAD') return new Response(null, { headers: { 'content-type': 'text/event-stream' } });

    const { log, scopeFor, wireOf } = this.parts;
    const channel = new EventChannel(request, wireOf(request), () =>
      log.warn({ cluster: name }, 'Dropped a viewer who fell too far behind'),
    );
    const stream = new ViewerStream(
      channel,
      viewer,
      feeds,
      (report) => scopeFor(viewer, name, report),
      (error) => log.warn({ err: error, cluster: name }, 'Closed a stream whose rights could not be confirmed'),
    );
    this.streams.add(stream);
    channel.onClose(() => this.streams.delete(stream));
    await stream.recheck();
    return channel.response;
  }

  recheckViewers(): void {
    for (const stream of this.streams) void stream.recheck();
  }

  closeStreams(): void {
    for (const stream of this.streams) stream.close();
  }

  private async present(viewer: Viewer, feeds: Feeds): Promise<{ scope: Scope; edition?: Edition }> {
    const asked = feeds.session.report();
    const scope = await this.parts.scopeFor(viewer, feeds.session.name, asked);
    // A feed must never step back, and the Report may have moved on during the access reviews.
    const report = asked && feeds.session.report();
    return { scope, edition: report && !scope.refusal ? feeds.feed(scope, report).edition : undefined };
  }

  private async past(viewer: Viewer, name: string, at: string): Promise<Edition | Response> {
    // An unescaped plus in a query arrives as a space.
    const time = at.replace(' ', '+');
    if (!zonedTime.safeParse(time).success)
      return errorResponse(400, '`at` must be an ISO time with a zone, such as 2026-03-01T14:30:00Z.');
    try {
      return new Edition(await this.parts.reportAt(viewer, name, Date.parse(time)));
    } catch (error) {
      if (error instanceof Error && 'status' in error && typeof error.status === 'number')
        return errorResponse(error.status, error.message);
      if (isStoreError(error)) return historyUnavailable();
      throw error;
    }
  }
}
