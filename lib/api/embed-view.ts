import type { Clock, ClusterView } from '@/lib/api/cluster-view';
import type { Connection } from '@/lib/api/connection';
import type { RolloutStatus } from '@/lib/report/rollouts/rollout-status';
import type { Slice } from '@/lib/report/scope/scope';
import { countStates, type StateCounts } from '@/lib/report/state-counts';
import { describeSlice } from './describe-slice';
import type { NodeBrief } from './node-brief';
import { summariseRollout } from './rollout-summary';
import { type StatusSummary, summariseStatus } from './status-summary';

const ROWS = 5;

/** The clock travels in a header, so that a body, and its ETag, change only with the facts. */
export const CLOCK_HEADER = 'x-holdup-clock';

/** The type of the message by which an embed tells its host page how tall it is. */
export const HEIGHT_MESSAGE = 'holdup:height';

/** All that an embed draws. Its size does not grow with the cluster. */
export interface EmbedView extends Pick<StatusSummary, 'verdict' | 'sentence' | 'since' | 'also'> {
  readonly cluster: string;
  /** What was asked for, in words. */
  readonly scope: string;
  readonly origin: ClusterView['origin'];
  readonly connection: Connection;
  /** Set when a revision was asked for. Its objects then take the place of `rows`. */
  readonly rollout?: Pick<RolloutStatus, 'objects' | 'live' | 'total'>;
  readonly detail?: string;
  readonly otherCauses: number;
  readonly counts: StateCounts;
  readonly rows: readonly NodeBrief[];
}

export interface TimedEmbed {
  readonly view: EmbedView;
  readonly clock: Clock;
  readonly etag: string;
}

function detailOf({ report, refusal, connection }: ClusterView, { own, detail }: StatusSummary) {
  if (refusal) return refusal.message;
  if (!report) return connection.problem?.message;
  return own.length ? detail : 'There are no Flux objects here, or none that this view is allowed to show.';
}

function briefOf({ id, kind, namespace, name, state, message, stuck, lastRunFailed }: NodeBrief): NodeBrief {
  return { id, kind, namespace, name, state, message, stuck, lastRunFailed };
}

export function embedViewOf(view: ClusterView, asked: Slice, rollout?: RolloutStatus): EmbedView {
  const summary = summariseStatus(view);
  const { verdict, sentence, since, also, own, affected, causes } = summary;
  // Appliers in other namespaces, such as the platform's root, say least and come last.
  const ready = own
    .filter((node) => node.state === 'ready')
    .sort((a, b) => Number(!!a.restricted) - Number(!!b.restricted));
  const rows = [...affected, ...ready].slice(0, ROWS);
  return {
    cluster: view.cluster,
    scope: describeSlice(asked),
    origin: view.origin,
    connection: view.connection,
    verdict,
    sentence,
    since,
    detail: detailOf(view, summary),
    also,
    otherCauses: Math.max(0, causes.length - 1),
    counts: countStates(own),
    rows: rows.map(briefOf),
    ...(rollout && {
      ...summariseRollout(rollout, Date.parse(view.clock.now)),
      since: undefined,
      also: undefined,
      otherCauses: Math.max(0, rollout.obstacles.length - 1),
      rollout: { live: rollout.live, total: rollout.total, objects: rollout.objects.slice(0, ROWS) },
    }),
  };
}
