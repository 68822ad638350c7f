import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import { perObject } from '../base/collections';
import type { ClusterSession } from '../engine/session/cluster-session';
import type { Report } from '../report/report';
import { scope } from '../report/scope/scope';
import type { Store } from '../store/store';
import { deliverNext } from './deliver';
import { advance } from './ledger';
import { bodyOf } from './message';
import { recordNotices } from './record-notices';
import type { Route } from './routes';
/** Also the fastest that messages go to one route, which is Slack's limit. */
const TICK_MS = 1000;

export interface Notifier {
  /** `baseUrl` is where the links lead. */
  start(baseUrl: string): void;
  /** Waits for the messages in flight. Call it before the store is closed. */
  close(): Promise<void>;
}

export interface NotifierOptions {
  readonly store: Store;
  readonly sessions: readonly ClusterSession[];
  readonly routes: readonly Route[];
  readonly afterMs: number;
  readonly log: Logger;
  readonly tickMs?: number;
}

/** Tells each route of the causes in its slice that need a person, and when they are over. */
export function createNotifier({ store, sessions, routes, afterMs, log, tickMs = TICK_MS }: NotifierOptions): Notifier {
  const stopped = new AbortController();
  let loops: Promise<void>[] = [];

  function observer(route: Route, baseUrl: string): () => Promise<void> {
    const narrow = perObject((report: Report) => scope(report, route.scope));
    return async () => {
      for (const session of sessions) {
        const { name: cluster } = session;
        if ((route.cluster ?? cluster) !== cluster) continue;
        await store.use((db) =>
          recordNotices(db, { route: route.key, cluster }, (before) => {
            const report = session.report();
            // Old data is neither a fault nor its end.
            if (!report || !['live', 'fixed'].includes(session.connection().state))
              return { ledger: before, bodies: [] };
            const { ledger, notices } = advance(before, narrow(report), Date.now(), afterMs);
            return { ledger, bodies: notices.map((notice) => bodyOf(notice, route.format, { cluster, baseUrl })) };
          }),
        );
      }
    };
  }

  async function repeat(route: Route, work: () => Promise<void>): Promise<void> {
    let isFailing = false;
    while (!stopped.signal.aborted) {
      try {
        await work();
        isFailing = false;
      } catch (err) {
        if (!isFailing) log.warn({ route: route.name, err }, 'Notifications are paused until the store is available');
        isFailing = true;
      }
      await setTimeout(tickMs, undefined, { signal: stopped.signal }).catch(() => {});
    }
  }

  return {
    start(baseUrl) {
      loops = routes.flatMap((route) => [
        repeat(route, observer(route, baseUrl)),
        repeat(route, () => deliverNext(store, route, log)),
      ]);
    },
    async close() {
      stopped.abort();
      await Promise.all(loops);
    },
  };
}
