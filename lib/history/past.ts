import { LRUCache } from 'lru-cache';
import type { Flapping, Incidents, Rollout, Timeline, Waterfall } from '../api/history';
import { isoTime } from '../base/duration';
import { utc } from '../common/time';
import type { NodeId } from '../kube/ref';
import type { Report } from '../report/report';
import type { Archive, Segment } from './archive';
import type { Span, Track } from './digest/digest';
import { scopeDigest } from './digest/scope-digest';
import { summarise, type Summary } from './digest/summary';
import { FLAPPING_WINDOW_MS, flappingAt } from './flapping';
import { gapsIn } from './gaps';
import { HistoryError } from './history-error';
import type { HistoryScope } from './history-scope';
import { incidentsOf } from './incidents';
import { joinTracks } from './rollout/join-tracks';
import { rolloutsOf } from './rollout/rollouts';
import { waterfallOf } from './rollout/waterfall';
import { bucketsOf, marksOf } from './timeline';

const MAX_LISTED = 500;
const CLOCK_SLACK_MS = 5000;
// How far around a rollout's Kustomizations the work that they set off is looked for.
const ROLLOUT_MARGIN_MS = 1_800_000;
// A viewer's rights in a namespace that no longer exists are not part of their key, so their summaries expire.
const SCOPED_TTL_MS = 20_000;

export type SummaryCache = LRUCache<string, Summary>;

export const createSummaryCache = (): SummaryCache =>
  new LRUCache({
    maxSize: 16_000_000,
    sizeCalculation: ({ counts, failures, incidents, rollouts }) =>
      500 + counts.byteLength + 100 * (failures.length + rollouts.length) + 500 * incidents.length,
  });

export interface PastOptions {
  readonly cluster: string;
  readonly archive: Archive;
  readonly cache: SummaryCache;
  readonly scope: HistoryScope;
  /** Oldest first. While the cluster is being watched, the last ends at `now`. */
  readonly segments: readonly Segment[];
  readonly keptFrom: number;
  readonly now: number;
}

/** One cluster's history as one viewer may see it, for the length of one request. */
export class Past {
  constructor(private readonly options: PastOptions) {}

  async reportAt(asked: number): Promise<Report> {
    const { archive, scope, segments, keptFrom, now } = this.options;
    if (asked > now + CLOCK_SLACK_MS) throw new HistoryError(404, `${utc(asked)} is in the future.`);
    const moment = Math.min(asked, now);
    const segment = segments.findLast(({ start }) => start <= moment);
    if (!segment || moment < keptFrom)
      throw new HistoryError(404, `Holdup has no history from as early as ${utc(moment)}.`);
    if (moment > segment.end) throw new HistoryError(404, `Holdup was not watching this cluster at ${utc(moment)}.`);
    return scope.narrow(await archive.reportAt(segment, moment));
  }

  async timeline(rangeMs: number): Promise<Timeline> {
    const period = this.last(rangeMs);
    const summaries = await this.summaries(period);
    const rollouts = rolloutsOf(summaries, this.options.now);
    const marks = marksOf(incidentsOf(summaries, [], this.options.now), rollouts, period[0]);
    return { ...this.frame(period), buckets: bucketsOf(summaries, period), marks };
  }

  async incidents(rangeMs: number): Promise<Incidents> {
    const period = this.last(rangeMs);
    const summaries = await this.summaries(period);
    // An incident that reaches into the period is followed back to its start.
    for (const earlier of this.options.segments.filter(({ end }) => end < period[0]).reverse()) {
      const reachesBack = incidentsOf(summaries, [], this.options.now).some(
        ({ end, firstSeen }) =>
          (!end || Date.parse(end) >= period[0]) && Date.parse(firstSeen) <= (summaries[0]?.segment.start ?? 0),
      );
      if (!reachesBack) break;
      summaries.unshift(await this.summary(earlier));
    }
    const all = incidentsOf(summaries, rolloutsOf(summaries, this.options.now), this.options.now);
    const within = all.filter(({ end }) => !end || Date.parse(end) >= period[0]);
    return {
      ...this.frame(period),
      incidents: within.slice(0, MAX_LISTED),
      omitted: Math.max(0, within.length - MAX_LISTED),
    };
  }

  async rollouts(rangeMs: number): Promise<Rollout[]> {
    const period = this.last(rangeMs);
    const all = rolloutsOf(await this.summaries(period), this.options.now);
    return all.filter(({ end }) => Date.parse(end) >= period[0]).slice(0, MAX_LISTED);
  }

  /** Of the rollout of `revision` that began at `start`. */
  async waterfall(revision: string, start: number): Promise<Waterfall> {
    const { archive, scope, now } = this.options;
    const rollouts = rolloutsOf(await this.summaries([start, now]), now);
    const rollout = rollouts.find((each) => each.revision === revision && Date.parse(each.start) === start);
    if (!rollout) throw new HistoryError(404, 'No such rollout is in the history.');
    const end = Date.parse(rollout.end);
    const tracks = new Map<NodeId, Track>();
    for (const segment of this.touching([start - ROLLOUT_MARGIN_MS, end + ROLLOUT_MARGIN_MS]))
      joinTracks(tracks, (await scopeDigest(await archive.digest(segment), scope)).tracks, segment);
    return waterfallOf(rollout, tracks, (await this.reportAt(end)).edges);
  }

  async flapping(moment = this.options.now): Promise<Flapping> {
    return flappingAt(await this.summaries([moment - FLAPPING_WINDOW_MS, moment]), moment);
  }

  private last(rangeMs: number): Span {
    const { segments, keptFrom, now } = this.options;
    return [Math.min(now, Math.max(now - rangeMs, keptFrom, segments[0]?.start ?? now)), now];
  }

  private frame(period: Span) {
    return { from: isoTime(period[0]), to: isoTime(period[1]), gaps: gapsIn(this.options.segments, period) };
  }

  private touching([from, to]: Span): Segment[] {
    return this.options.segments.filter(({ start, end }) => start <= to && end >= from);
  }

  private async summaries(period: Span): Promise<Summary[]> {
    const summaries: Summary[] = [];
    for (const segment of this.touching(period)) summaries.push(await this.summary(segment));
    return summaries;
  }

  private async summary(segment: Segment): Promise<Summary> {
    const { cluster, archive, cache, scope } = this.options;
    const key = JSON.stringify([cluster, segment.start, segment.closed || segment.bytes, scope.key]);
    const known = cache.get(key);
    if (known) return { ...known, segment };
    const summary = summarise(segment, await scopeDigest(await archive.digest(segment), scope));
    cache.set(key, summary, { ttl: scope.seesAll && segment.closed ? 0 : SCOPED_TTL_MS });
    return summary;
  }
}
