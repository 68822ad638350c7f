import type { Logger } from 'pino';
import { DAY } from '../base/duration';
import type { ValuesOf } from '../common/setting';
import { within } from '../common/within';
import type { ClusterSession } from '../engine/session/cluster-session';
import type { Viewer } from '../engine/viewer';
import type { Report } from '../report/report';
import type { Scope } from '../report/scope/scope';
import { pruneHistory } from '../store/history-retention';
import { IN_MEMORY } from '../store/sqlite-file';
import { openStore, type Store } from '../store/store';
import { Archive } from './archive';
import { HistoryError } from './history-error';
import { historyScopeFor } from './history-scope';
import { forgetChunks } from './parts';
import { createSummaryCache, Past } from './past';
import { PACE, type Pace } from './pace';
import { nowOf, Recorder } from './recorder';
import type { historySettings } from './settings';

/** Its reads reject with a `HistoryError` or, while the store is down, a `StoreError`. */
export interface History {
  /** A cluster's past, narrowed to the viewer's current rights. */
  of(viewer: Viewer, cluster: string): Promise<Past>;
  reportAt(viewer: Viewer, cluster: string, at: number): Promise<Report>;
  /** Unscoped, for the first analysis after a restart to take "since when" from. Never rejects, and waits only briefly. */
  lastReport(cluster: string): Promise<Report | undefined>;
  /** False while the store refuses this cluster's history. */
  isWritable(cluster: string): boolean;
  /** Applies retention and digests closed segments. It also runs by itself, every minute. */
  maintain(): Promise<void>;
  /** Call it before the store is closed. */
  close(): Promise<void>;
}

export interface HistoryOptions {
  readonly store: Store;
  readonly settings: ValuesOf<typeof historySettings>;
  readonly sessions: readonly ClusterSession[];
  scopeFor(viewer: Viewer, cluster: string, report: Report | undefined): Promise<Scope>;
  readonly log: Logger;
  readonly pace?: Pace;
}

const MAINTAIN_MS = 60_000;
const LAST_REPORT_WAIT_MS = 2000;
// After a longer absence, a node in the same state may well have left it and come back.
const CONTINUITY_MS = 3_600_000;
const DEMO_MAX_BYTES = 5_000_000;

export function createHistory({ store, settings, sessions, scopeFor, log, pace = PACE }: HistoryOptions): History {
  const maxAgeMs = settings.historyDays * DAY;
  const cache = createSummaryCache();
  // The demo must leave no trace among real clusters, and a dump or a checkout has no past.
  const memory = openStore({ dataDir: IN_MEMORY });
  const recorded = sessions.filter(({ origin }) => origin === 'cluster' || origin === 'recording');
  const clusters = new Map(
    recorded.map((session) => {
      const home = session.origin === 'cluster' ? store : memory;
      const recorder = new Recorder(session, home, log, pace);
      return [session.name, { session, home, recorder, archive: new Archive(home, session.name), digestedTo: 0 }];
    }),
  );

  async function of(viewer: Viewer, cluster: string): Promise<Past> {
    const known = clusters.get(cluster);
    if (!known) {
      const exists = sessions.some(({ name }) => name === cluster);
      throw new HistoryError(404, exists ? 'A dump or a checkout has no history.' : 'There is no such cluster.');
    }
    const { session, recorder, archive } = known;
    const scope = await historyScopeFor(
      viewer.identity,
      (report) => scopeFor(viewer, cluster, report),
      session.report(),
    );
    const now = nowOf(session);
    await recorder.flush();
    const segments = await archive.segments();
    const last = segments.at(-1);
    // Another replica's latest beat is always a few seconds old.
    const othersRecord =
      last && !recorder.isFailing && session.connection().state === 'live' && now - last.end < 2 * pace.beatMs;
    if (last && (recorder.isRecording || othersRecord))
      segments[segments.length - 1] = { ...last, end: Math.max(now, last.end) };
    return new Past({
      cluster,
      archive,
      cache,
      scope,
      segments,
      keptFrom: now - maxAgeMs,
      now: Math.max(now, last?.end ?? now),
    });
  }

  async function lastReport(cluster: string): Promise<Report | undefined> {
    const known = clusters.get(cluster);
    if (known?.home !== store) return undefined;
    const last = (await known.archive.segments()).at(-1);
    if (!last || nowOf(known.session) - last.end >= CONTINUITY_MS) return undefined;
    // The first read of a cluster is when memory is scarcest.
    return known.archive.reportAt(last, last.end).finally(forgetChunks);
  }

  async function maintain(): Promise<void> {
    for (const [home, session] of new Map([...clusters.values()].map(({ home, session }) => [home, session]))) {
      const maxBytes = home === store ? settings.historyMaxMb * 1e6 : DEMO_MAX_BYTES;
      await pruneHistory(home, { maxAgeMs, maxBytes }, nowOf(session));
    }
    for (const known of clusters.values()) {
      if (!known.recorder.isRecording) continue;
      for (const segment of await known.archive.segments()) {
        if (!segment.closed || segment.start <= known.digestedTo) continue;
        known.digestedTo = segment.start;
        await known.archive.prepareDigest(segment);
      }
    }
  }

  let maintaining: Promise<void> | undefined;
  const timer = setInterval(() => {
    maintaining ??= maintain()
      .catch((error: unknown) => log.debug({ reason: String(error) }, 'Old history could not be deleted'))
      .finally(() => (maintaining = undefined));
  }, MAINTAIN_MS).unref();

  return {
    of,
    reportAt: async (viewer, cluster, at) => (await of(viewer, cluster)).reportAt(at),
    lastReport: (cluster) =>
      within(
        LAST_REPORT_WAIT_MS,
        lastReport(cluster).catch(() => undefined),
      ),
    isWritable: (cluster) => !clusters.get(cluster)?.recorder.isFailing,
    maintain,
    async close() {
      clearInterval(timer);
      await Promise.all([...clusters.values()].map(({ recorder }) => recorder.close()));
      await memory.close();
    },
  };
}
