export const START = Date.parse('2026-03-01T12:00:00Z');

/** A ClusterSession that the test plays by hand. Times are seconds from `START`. */
export function scriptedSession({ name = 'prod', origin = 'cluster' } = {}) {
  const listeners = new Set<() => void>();
  const iso = (second) => new Date(START + second * 1000).toISOString();
  let [now, report, connection] = [0, undefined, { state: 'connecting', since: iso(0) }];
  const announce = () => listeners.forEach((listener) => listener());
  return {
    name,
    origin,
    report: () => report,
    connection: () => connection,
    clock: () => ({ now: iso(now), speed: 1 }),
    detail: async () => undefined,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    /** Returns the Report as it is served. */
    show(second, next) {
      now = second;
      report = { ...next, observedAt: iso(second) };
      if (connection.state !== 'live') connection = { state: 'live', since: iso(second) };
      announce();
      return report;
    },
    passTo(second) {
      now = second;
      announce();
    },
    goStale(since) {
      connection = { state: 'stale', since: iso(since) };
      announce();
    },
  };
}
