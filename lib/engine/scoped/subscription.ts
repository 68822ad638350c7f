import { within } from '@/lib/common/within';
import type { Viewer } from '@/lib/engine/viewer';
import type { Report } from '@/lib/report/report';
import { sameJson } from '@/lib/report/same-json';
import type { Scope } from '@/lib/report/scope/scope';
import type { StreamEvents } from '../../api/cluster-view';
import type { ScopedReports } from './scoped-reports';
import { viewHead, type ViewHead } from './view-head';

export const BEAT_MS = 10_000;
export const RECHECK_MS = 5_000;
/** Rights that cannot be confirmed in this time count as gone. */
export const RECHECK_DEADLINE_MS = 20_000;

/** Whoever takes a subscription's events. All who share a scope are sent the very same Report and deltas. */
export interface Subscriber {
  /** A delta comes with the Report that it applies to. */
  send<Name extends keyof StreamEvents>(name: Name, data: StreamEvents[Name], before?: Report): void;
  close(): void;
  /** Calls back once, whoever closes it. */
  onClose(listener: () => void): void;
}

/** Keeps one viewer current, for as long as their rights stand. */
export class Subscription {
  /** What the viewer has. Undefined until the first snapshot. */
  private shown?: { readonly scope: Scope; readonly wasRead: boolean; head: ViewHead; leave?(): void };
  private checking = false;
  private checkAgain = false;
  private closed = false;

  constructor(
    private readonly subscriber: Subscriber,
    private readonly viewer: Viewer,
    private readonly reports: ScopedReports,
    private readonly scopeFor: (report: Report | undefined) => Promise<Scope>,
    private readonly onError: (error: unknown) => void,
  ) {
    const beats = setInterval(() => this.shown && subscriber.send('beat', reports.session.clock()), BEAT_MS);
    const rechecks = setInterval(() => void this.recheck(), RECHECK_MS);
    const unsubscribe = reports.session.subscribe(() => this.onSessionChange());
    subscriber.onClose(() => {
      this.closed = true;
      clearInterval(beats);
      clearInterval(rechecks);
      unsubscribe();
      this.shown?.leave?.();
    });
  }

  /** Asks for the viewer's rights, and sends a snapshot if what they may see is not what they have. */
  async recheck(): Promise<void> {
    this.checkAgain = true;
    if (this.checking) return;
    this.checking = true;
    try {
      while (this.checkAgain && !this.closed) {
        this.checkAgain = false;
        const rights = await within(RECHECK_DEADLINE_MS, this.askRights());
        if (!rights) throw new Error('The access check took too long');
        if (rights === 'ended') this.end();
        else this.show(rights.scope, rights.wasRead);
      }
    } catch (error) {
      // Without `ended`, so that the page connects again.
      this.onError(error);
      this.close();
    }
    this.checking = false;
  }

  close(): void {
    this.subscriber.close();
  }

  private end(): void {
    this.subscriber.send('ended', { message: 'Your access to this view has ended.' });
    this.close();
  }

  private async askRights(): Promise<{ scope: Scope; wasRead: boolean } | 'ended'> {
    if (this.viewer.stillValid && !(await this.viewer.stillValid())) return 'ended';
    const report = this.reports.session.report();
    return { scope: await this.scopeFor(report), wasRead: report !== undefined };
  }

  /** A scope that was worked out without a Report does not hold for one. */
  private show(scope: Scope, scopeFitsReport: boolean): void {
    const report = scopeFitsReport ? this.reports.session.report() : undefined;
    const wasRead = report !== undefined;
    if (this.closed || (this.shown?.scope.key === scope.key && this.shown.wasRead === wasRead)) return;
    this.shown?.leave?.();
    const head = viewHead(this.reports.session, scope);
    this.shown = { scope, wasRead, head };
    if (!report || scope.refusal) return this.subscriber.send('snapshot', head);

    const { scoped, leave } = this.reports.follow(scope, report, (delta, before) =>
      delta ? this.subscriber.send('delta', delta, before) : this.close(),
    );
    this.shown.leave = leave;
    this.subscriber.send('snapshot', { ...head, report: scoped.report });
  }

  private onSessionChange(): void {
    const { shown } = this;
    const isRead = this.reports.session.report() !== undefined;
    if (isRead && !shown?.wasRead) return void this.recheck();
    if (!shown) return;
    if (!isRead && shown.wasRead) return this.show(shown.scope, false);

    const head = viewHead(this.reports.session, shown.scope);
    if (!sameJson(head.connection, shown.head.connection)) this.subscriber.send('connection', head.connection);
    if (head.clock.speed !== shown.head.clock.speed) this.subscriber.send('beat', head.clock);
    shown.head = head;
  }
}
