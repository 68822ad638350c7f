import { Gauge, type Registry } from 'prom-client';
import { clusterPath } from '../../api/base-path';
import type { ClusterSession } from '../../engine/session/cluster-session';
import { parseId } from '../../flux/parse-id';
import { chatText } from '../../notify/slack-text';
import { ATTENTION_REASONS, attentionOf } from '../../report/attention';
import { causeId, OUTLOOKS, type Report, SEVERITIES, STATES } from '../../report/report';
import { countStates } from '../../report/state-counts';

/** For each cluster. Causes are ranked, so those that are left out matter least. */
export const MAX_CAUSE_SERIES = 100;

type Sample = readonly [labels: Record<string, string>, value: number];

export interface SeriesSources {
  readonly sessions: readonly ClusterSession[];
  /** The public URL or the base path, without a trailing slash. */
  readonly linkBase: string;
  isHistoryWritable?(cluster: string): boolean;
}

export function registerSeries(registry: Registry, { sessions, linkBase, isHistoryWritable }: SeriesSources): void {
  const gauge = (name: string, help: string, labels: string[], samples: (session: ClusterSession) => Sample[]) =>
    new Gauge({
      name: `holdup_${name}`,
      help,
      labelNames: ['cluster', ...labels],
      registers: [registry],
      collect() {
        this.reset();
        for (const session of sessions)
          for (const [own, value] of samples(session)) this.set({ cluster: session.name, ...own }, value);
      },
    });
  // A cluster that has not been read has no such series: a zero would say that all is well.
  const fromReport = (samples: (report: Report, cluster: string) => Sample[]) => (session: ClusterSession) => {
    const report = session.report();
    return report ? samples(report, session.name) : [];
  };
  const urlOf = (cluster: string, node: string) =>
    `${linkBase}${clusterPath(cluster)}?${new URLSearchParams({ node })}`;
  const single = (value: number | boolean): Sample[] => [[{}, Number(value)]];

  gauge(
    'cause_blocked',
    'Objects that this cause holds up. The series exists for as long as the cause does, even at 0.',
    // Prometheus has its own use for a label named `namespace`.
    ['cause', 'kind', 'cause_namespace', 'name', 'outlook', 'url'],
    fromReport(({ causes }, cluster) =>
      causes.slice(0, MAX_CAUSE_SERIES).map(({ nodes: [cause = ''], outlook, blocks }) => {
        const { kind, namespace, name } = parseId(cause);
        const url = urlOf(cluster, cause);
        return [{ cause, kind, cause_namespace: namespace, name, outlook, url }, blocks.length];
      }),
    ),
  );
  gauge(
    'cause_info',
    "1, with the cause's sentence. It is a series of its own, so that new words do not start a new alert.",
    ['cause', 'summary'],
    fromReport(({ causes }) =>
      causes
        .slice(0, MAX_CAUSE_SERIES)
        .map((cause) => [{ cause: causeId(cause), summary: chatText(cause.summary) }, 1]),
    ),
  );
  gauge(
    'causes',
    'Causes by outlook, those without a series of their own included.',
    ['outlook'],
    fromReport(({ causes }) =>
      OUTLOOKS.map((outlook) => [{ outlook }, causes.filter((cause) => cause.outlook === outlook).length]),
    ),
  );
  gauge(
    'causes_unconfirmed',
    'Causes that count as self-heals, though Holdup could not read what would confirm it.',
    [],
    fromReport(({ causes }) => single(causes.filter(({ unconfirmed }) => unconfirmed).length)),
  );
  gauge(
    'causes_omitted',
    `Causes past the first ${MAX_CAUSE_SERIES}, which have no series of their own.`,
    [],
    fromReport(({ causes }) => single(Math.max(0, causes.length - MAX_CAUSE_SERIES))),
  );
  gauge(
    'object_attention',
    `1 for an object that is failed, missing, stuck or suspended and holds nothing up; the worst ${MAX_CAUSE_SERIES}.`,
    ['object', 'kind', 'object_namespace', 'name', 'reason', 'url'],
    fromReport((report, cluster) =>
      attentionOf(report)
        .slice(0, MAX_CAUSE_SERIES)
        .map(({ id, namespace, name, reason }) => [
          { object: id, kind: parseId(id).kind, object_namespace: namespace, name, reason, url: urlOf(cluster, id) },
          1,
        ]),
    ),
  );
  gauge(
    'attention',
    'Objects that need attention and hold nothing up, by reason, those without a series of their own included.',
    ['reason'],
    fromReport((report) =>
      ATTENTION_REASONS.map((reason) => [
        { reason },
        attentionOf(report).filter((each) => each.reason === reason).length,
      ]),
    ),
  );
  gauge(
    'nodes',
    'Objects by state.',
    ['state'],
    fromReport(({ nodes }) => {
      const counts = countStates(nodes);
      return STATES.map((state) => [{ state }, counts[state] ?? 0]);
    }),
  );
  gauge(
    'findings',
    'Findings by severity.',
    ['severity'],
    fromReport(({ findings }) =>
      SEVERITIES.map((severity) => [{ severity }, findings.filter((each) => each.severity === severity).length]),
    ),
  );
  gauge(
    'blind_spots',
    'Flux kinds, by namespace, that Holdup is not allowed to read.',
    [],
    fromReport(({ blindSpots }) => single(blindSpots.length)),
  );
  gauge('watch_up', '1 while the data for the cluster is current.', [], (session) =>
    single(['live', 'fixed'].includes(session.connection().state)),
  );
  gauge(
    'watch_since_timestamp_seconds',
    'When the watch came up or, while it is down, when it was last current.',
    [],
    (session) => single(Date.parse(session.connection().since) / 1000),
  );
  if (isHistoryWritable)
    gauge('history_up', '0 while history cannot be written to the store.', [], ({ name }) =>
      single(isHistoryWritable(name)),
    );
}
