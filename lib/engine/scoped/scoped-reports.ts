import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Report } from '@/lib/report/report';
import { scope, type Scope } from '@/lib/report/scope/scope';
import type { ClusterSession } from '../session/cluster-session';
import { Feed, type Follower } from './scoped-report';

// Feeds that nobody streams are kept for those who poll, up to this many nodes in all.
const MOST_IDLE_NODES = 50_000;
const LEAST_WEIGHT = 50;

/** The feeds of one cluster, by scope. */
export class Feeds {
  private readonly followed = new Map<string, Feed>();
  private readonly idle = new LRUCache<string, Feed>({
    maxSize: MOST_IDLE_NODES,
    sizeCalculation: (feed) => Math.min(feed.edition.report.nodes.length + LEAST_WEIGHT, MOST_IDLE_NODES),
    ttl: 5 * 60_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  private readonly behind = new Set<Feed>();

  constructor(
    readonly session: ClusterSession,
    private readonly log: Logger,
  ) {
    session.subscribe(() => {
      const catchingUp = this.behind.size > 0;
      for (const feed of this.followed.values()) this.behind.add(feed);
      if (!catchingUp) void this.catchUp();
    });
  }

  /** The scope's feed, brought up to `report`. */
  feed(within: Scope, report: Report): Feed {
    let feed = this.followed.get(within.key) ?? this.idle.get(within.key);
    if (feed) feed.advance(report);
    else this.idle.set(within.key, (feed = new Feed((source) => scope(source, within), report)));
    return feed;
  }

  /** The follower gets every delta after the feed's present edition, until `leave` is called. */
  follow(within: Scope, report: Report, follower: Follower): { feed: Feed; leave(): void } {
    const feed = this.feed(within, report);
    this.idle.delete(within.key);
    this.followed.set(within.key, feed);
    feed.followers.add(follower);
    const leave = () => {
      if (!feed.followers.delete(follower) || feed.followers.size > 0) return;
      this.followed.delete(within.key);
      this.idle.set(within.key, feed);
    };
    return { feed, leave };
  }

  /** One feed a turn, so that many scopes hold up no request. A feed that falls behind skips to the newest Report. */
  private async catchUp(): Promise<void> {
    for (const feed of this.behind) {
      const report = this.session.report();
      try {
        if (report) feed.advance(report);
      } catch (error) {
        this.log.error({ err: error }, 'A Report could not be scoped');
        for (const follower of feed.followers) follower(undefined);
      }
      this.behind.delete(feed);
      if (this.behind.size > 0) await setImmediate();
    }
  }
}
