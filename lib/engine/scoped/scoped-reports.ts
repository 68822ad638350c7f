import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Report } from '@/lib/report/report';
import { scope, type Scope } from '@/lib/report/scope/scope';
import type { ClusterSession } from '../session/cluster-session';
import { ScopedReport, type Follower } from './scoped-report';

// Scopes that nobody follows are kept for those who poll, up to this many nodes in all.
const MOST_IDLE_NODES = 50_000;
const LEAST_WEIGHT = 50;

/** The Report of one cluster, by scope. */
export class ScopedReports {
  private readonly followed = new Map<string, ScopedReport>();
  private readonly idle = new LRUCache<string, ScopedReport>({
    maxSize: MOST_IDLE_NODES,
    sizeCalculation: (scoped) => Math.min(scoped.report.nodes.length + LEAST_WEIGHT, MOST_IDLE_NODES),
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  private readonly behind = new Set<ScopedReport>();

  constructor(
    readonly session: ClusterSession,
    private readonly log: Logger,
  ) {
    session.subscribe(() => {
      const catchingUp = this.behind.size > 0;
      for (const scoped of this.followed.values()) this.behind.add(scoped);
      if (!catchingUp) void this.catchUp();
    });
  }

  /** The scope's Report, brought up to `report`. */
  get(within: Scope, report: Report): ScopedReport {
    let scoped = this.followed.get(within.key) ?? this.idle.get(within.key);
    if (scoped) scoped.advance(report);
    else this.idle.set(within.key, (scoped = new ScopedReport((source) => scope(source, within), report)));
    return scoped;
  }

  /** The follower gets every delta after the present Report, until `leave` is called. */
  follow(within: Scope, report: Report, follower: Follower): { scoped: ScopedReport; leave(): void } {
    const scoped = this.get(within, report);
    this.idle.delete(within.key);
    this.followed.set(within.key, scoped);
    scoped.followers.add(follower);
    const leave = () => {
      if (!scoped.followers.delete(follower) || scoped.followers.size > 0) return;
      this.followed.delete(within.key);
      this.idle.set(within.key, scoped);
    };
    return { scoped, leave };
  }

  /** One scope a turn, so that many scopes hold up no request. One that falls behind skips to the newest Report. */
  private async catchUp(): Promise<void> {
    for (const scoped of this.behind) {
      const report = this.session.report();
      try {
        if (report) scoped.advance(report);
      } catch (error) {
        this.log.error({ err: error }, 'A Report could not be scoped');
        for (const follower of scoped.followers) follower(undefined);
      }
      this.behind.delete(scoped);
      if (this.behind.size > 0) await setImmediate();
    }
  }
}
