import type { Logger } from 'pino';
import type { RolloutView } from '@/lib/api/rollout-view';
import { within } from '@/lib/common/within';
import { rolloutOf } from '@/lib/report/rollouts/rollout';
import type { RolloutQuestion } from '@/lib/report/rollouts/rollout-status';
import type { ClusterSummary, ClusterView } from '../api/cluster-view';
import type { NodeId } from '../kube/ref';
import type { NodeDetail } from '../report/node-detail';
import type { Report } from '../report/report';
import { makeScope, type Scope, scopeDetail } from '../report/scope/scope';
import { overviewOf } from './scoped/overview';
import { ScopedReports } from './scoped/scoped-reports';
import { type Subscriber, Subscription } from './scoped/subscription';
import { viewHead } from './scoped/view-head';
import type { ClusterSession } from './session/cluster-session';
import type { Viewer } from './viewer';

const SUMMARY_WAIT_MS = 1000;
const LATE = makeScope({
  rights: {},
  refusal: { status: 503, message: 'The cluster is slow to answer the check of your permissions.' },
});

/** Why the Report of a past moment is not to be had. */
export interface Unavailable {
  readonly status: number;
  readonly message: string;
}

/** The Report of a past moment, scoped already, or why there is none. */
export type PastReport = { readonly report: Report } | { readonly unavailable: Unavailable };

export interface ClustersOptions {
  readonly sessions: readonly ClusterSession[];
  readonly log: Logger;
  scopeFor(viewer: Viewer, cluster: string, report: Report | undefined, detail?: NodeDetail): Promise<Scope>;
  reportAt(viewer: Viewer, cluster: string, at: string): Promise<PastReport>;
}

/** Every read of a cluster, narrowed to a viewer. An unknown cluster reads as undefined. */
export class Clusters {
  readonly names: readonly string[];
  private readonly scoped: ReadonlyMap<string, ScopedReports>;
  private readonly subscriptions = new Set<Subscription>();

  constructor(private readonly options: ClustersOptions) {
    this.scoped = new Map(options.sessions.map((session) => [session.name, new ScopedReports(session, options.log)]));
    this.names = [...this.scoped.keys()];
  }

  /** The Report keeps its identity until something within the viewer's scope changes. */
  async view(viewer: Viewer, name: string): Promise<ClusterView | undefined> {
    const reports = this.scoped.get(name);
    if (!reports) return undefined;
    const { scope, report } = await this.present(viewer, reports);
    return { ...viewHead(reports.session, scope), ...(report && { report }) };
  }

  /** The view with the Report of a past moment, given as an ISO time. */
  async viewAt(
    viewer: Viewer,
    name: string,
    at: string,
  ): Promise<{ view: ClusterView; unavailable?: Unavailable } | undefined> {
    const session = this.scoped.get(name)?.session;
    if (!session) return undefined;
    const scope = await this.options.scopeFor(viewer, name, session.report());
    if (scope.refusal) return { view: viewHead(session, scope) };
    const past = await this.options.reportAt(viewer, name, at);
    const head = viewHead(session, scope);
    return 'report' in past ? { view: { ...head, ...past } } : { view: head, ...past };
  }

  /** Whether a revision is live. It is judged on the whole cluster, and told in what the viewer may see. */
  async rollout(viewer: Viewer, name: string, question: RolloutQuestion): Promise<RolloutView | undefined> {
    const reports = this.scoped.get(name);
    if (!reports) return undefined;
    const { scope, report, whole } = await this.present(viewer, reports);
    return {
      ...viewHead(reports.session, scope),
      ...(report && whole && { rollout: rolloutOf(whole, question, report) }),
    };
  }

  /** Waits for no slow cluster: one whose access reviews are late comes without its overview. */
  summaries(viewer: Viewer): Promise<ClusterSummary[]> {
    return Promise.all(
      [...this.scoped.values()].map(async (reports) => {
        const { scope = LATE, report } = (await within(SUMMARY_WAIT_MS, this.present(viewer, reports))) ?? {};
        return { ...viewHead(reports.session, scope), ...(report && { overview: overviewOf(report) }) };
      }),
    );
  }

  async detail(viewer: Viewer, name: string, id: NodeId): Promise<NodeDetail | undefined> {
    const reports = this.scoped.get(name);
    if (!reports) return undefined;
    const { report: visible } = await this.present(viewer, reports);
    // Selecting a node starts watches, which only one who may read it can ask for.
    if (!visible?.nodes.some((node) => node.id === id && !node.restricted)) return undefined;
    const detail = await reports.session.detail(id);
    const report = reports.session.report();
    return detail && report && scopeDetail(detail, report, await this.options.scopeFor(viewer, name, report, detail));
  }

  /** Sends the events of `StreamEvents` until either side closes. Resolves after the first check of rights. */
  async subscribe(viewer: Viewer, name: string, subscriber: Subscriber): Promise<void> {
    const reports = this.scoped.get(name);
    if (!reports) return subscriber.close();
    const { log, scopeFor } = this.options;
    const subscription = new Subscription(
      subscriber,
      viewer,
      reports,
      (report) => scopeFor(viewer, name, report),
      (error) => log.warn({ err: error, cluster: name }, 'Closed a stream whose rights could not be confirmed'),
    );
    this.subscriptions.add(subscription);
    subscriber.onClose(() => this.subscriptions.delete(subscription));
    await subscription.recheck();
  }

  /** Makes subscriptions ask at once whether their viewers' rights still stand, as after a revocation. */
  recheckViewers(): void {
    for (const subscription of this.subscriptions) void subscription.recheck();
  }

  closeSubscriptions(): void {
    for (const subscription of this.subscriptions) subscription.close();
  }

  private async present(
    viewer: Viewer,
    reports: ScopedReports,
  ): Promise<{ scope: Scope; report?: Report; whole?: Report }> {
    const asked = reports.session.report();
    const scope = await this.options.scopeFor(viewer, reports.session.name, asked);
    // A scoped Report must never step back, and the Report may have moved on during the access reviews.
    const report = asked && reports.session.report();
    return { scope, whole: report, report: report && !scope.refusal ? reports.get(scope, report).report : undefined };
  }
}
