import type { Logger } from 'pino';
import type { Analysis } from '@/lib/analysis/analyse';
import { onlyRanAgain } from '@/lib/analysis/routine';
import type { Connection } from '@/lib/api/connection';
import { messageOf } from '@/lib/common/user-error';
import { within } from '@/lib/common/within';
import type { Input, Observation } from '@/lib/inputs/input';
import type { NodeId } from '@/lib/kube/ref';
import type { NodeDetail } from '@/lib/report/node-detail';
import type { Report } from '@/lib/report/report';
import { applyDelta, diffReports } from '@/lib/report/report-delta';
import { sameJson } from '@/lib/report/same-json';
import type { Clock } from '../../api/cluster-view';
import type { Analyser } from '../analyser';
import { readsTheSame, settle } from '../settle';
import type { ClusterSession } from './cluster-session';
import { Selection } from './selection';

const BATCH_MS = 4;
/** How long changes may wait that are only Ready objects running again, which is most of what a cluster does. */
const ROUTINE_MS = 2000;
/** An analysis that takes less than this is not worth putting off. */
const CHEAP_MS = 2;
const DETAIL_WAIT_MS = 1500;
const LONGEST_RECHECK_MS = 60_000;

export class Session implements ClusterSession {
  readonly name: string;
  readonly origin: Input['origin'];
  private readonly listeners = new Set<() => void>();
  private readonly selection = new Selection(() => void this.update());
  private readonly startedAt = new Date().toISOString();
  private analysis?: Analysis;
  private published?: Report;
  private restored?: Report;
  /** Set while the analysis throws, so that the Report before does not pass for live. */
  private fault?: Connection;
  private announced: { report?: Report; connection?: Connection; speed?: number } = {};
  private analysedAt = 0;
  private cost = 0;
  private restUntil = 0;
  /** A first read is under way, which ends by looking at `changed`. */
  private busy = true;
  private changed = false;
  private stopped = false;
  private batch?: NodeJS.Timeout;
  private recheck?: NodeJS.Timeout;
  private routine?: NodeJS.Timeout;

  constructor(
    private readonly input: Input,
    private readonly analyse: Analyser,
    private readonly log: Logger,
  ) {
    this.name = input.name;
    this.origin = input.origin;
  }

  /** `lastReport` is the Report from before a restart, which tells since when things are so. */
  async start(lastReport?: Promise<Report | undefined>): Promise<void> {
    for (const observation of this.input.past?.() ?? []) {
      this.adopt(this.analyse(observation, { previous: this.analysis }), observation);
      this.announce();
    }
    this.input.start(() => this.onInputChange());
    this.restored = await lastReport;
    this.busy = false;
    await this.update();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.batch);
    clearTimeout(this.recheck);
    clearTimeout(this.routine);
    await this.input.stop();
  }

  report(): Report | undefined {
    return this.published;
  }

  connection(): Connection {
    if (this.fault) return this.fault;
    const connection = this.input.connection();
    if (this.published) return connection;
    if (connection.state === 'stale') return { ...connection, state: 'failed' };
    const halfRead = connection.state === 'live' || connection.state === 'fixed';
    return halfRead ? { state: 'connecting', since: this.startedAt } : connection;
  }

  clock(): Clock {
    const frozen = this.input.connection().state === 'fixed' && this.published;
    const { now, speed } =
      this.input.clock?.() ?? (frozen ? { now: this.analysedAt, speed: 0 } : { now: Date.now(), speed: 1 });
    return { now: new Date(now).toISOString(), speed };
  }

  async detail(id: NodeId): Promise<NodeDetail | undefined> {
    if (!this.analysis?.detail(id)) return undefined;
    if (this.selection.add(id)) await within(DETAIL_WAIT_MS, this.readSelected());
    return this.analysis?.detail(id);
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** The first round asks for the node's Pods and Events, the second for the Events of those Pods. */
  private async readSelected(): Promise<void> {
    await this.update();
    for (let round = 0; round < 2; round++) {
      await this.input.settled();
      if (this.changed) await this.update();
    }
  }

  private onInputChange(): void {
    this.changed = true;
    // A cluster that dies during its first read must say so, though that read is still being waited for.
    if (this.busy) this.announce();
    else this.schedule();
  }

  /** The pause grows with the cost of an analysis, which leaves a busy cluster's server time to answer requests. */
  private schedule(): void {
    if (!this.stopped)
      this.batch ??= setTimeout(() => this.endBatch(), Math.max(BATCH_MS, this.restUntil - Date.now()));
  }

  private endBatch(): void {
    this.batch = undefined;
    if (!this.isRoutine()) void this.update();
    // Each failed attempt to reach a cluster ends a batch too, and while it is away not even time changes the answer.
    else if (this.connection().state !== 'stale') this.routine ??= setTimeout(() => void this.update(), ROUTINE_MS);
  }

  private isRoutine(): boolean {
    if (this.cost < CHEAP_MS || this.fault || !sameJson(this.connection(), this.announced.connection)) return false;
    const observed = this.input.observe();
    const last = this.analysis?.graph;
    return (
      !!last && observed?.coverage === last.index.coverage && !observed.spokes && onlyRanAgain(last, observed.objects)
    );
  }

  private async update(): Promise<void> {
    clearTimeout(this.batch);
    clearTimeout(this.routine);
    this.batch = this.routine = undefined;
    if (this.stopped || this.busy) return;
    this.changed = false;
    try {
      if (this.analysis) this.refresh();
      else await this.readFirst();
      this.fault = undefined;
    } catch (error) {
      this.fail(error);
    }
    this.busy = false;
    this.announce();
    if (this.changed) this.schedule();
  }

  private async readFirst(): Promise<void> {
    this.busy = true;
    const previous = this.restored && { report: this.restored };
    const first = await settle(this.input, (observation, carryover) => {
      this.changed = false;
      return this.analyse(observation, { previous, carryover });
    });
    if (!first) return;
    this.changed &&= !readsTheSame(this.input.observe(), first.observation);
    this.restored = undefined;
    this.adopt(first.analysis, first.observation);
    this.planRecheck();
  }

  private refresh(): void {
    const started = performance.now();
    const observed = this.input.observe();
    if (!observed) {
      this.restored = this.published;
      this.analysis = this.published = undefined;
      return;
    }
    // Time stands still with the data: else every retry would soon look overdue.
    const stale = this.input.connection().state === 'stale';
    const observation = stale ? { ...observed, now: this.analysedAt } : observed;
    const analysis = this.analyse(observation, { previous: this.analysis, selected: this.selection.ids() });
    if (!sameJson(analysis.wants, this.analysis?.wants)) this.input.want(analysis.wants);
    this.adopt(analysis, observation);
    this.planRecheck();
    this.cost = performance.now() - started;
    this.restUntil = Date.now() + this.cost / 4;
  }

  private adopt(analysis: Analysis, observation: Observation): void {
    this.analysis = analysis;
    this.analysedAt = observation.now;
    this.published = this.published ? reuse(this.published, analysis.report) : analysis.report;
  }

  private planRecheck(): void {
    clearTimeout(this.recheck);
    const at = this.analysis?.recheckAt;
    const { now, speed } = this.clock();
    if (at === undefined || speed === 0 || this.stopped || this.input.connection().state !== 'live') return;
    const wait = Math.min((at - Date.parse(now)) / speed, LONGEST_RECHECK_MS);
    this.recheck = setTimeout(() => void this.update(), Math.max(wait, 250));
  }

  private fail(error: unknown): void {
    if (this.fault) return;
    this.log.error({ err: error }, 'The analysis failed');
    this.fault = {
      state: this.published ? 'stale' : 'failed',
      since: this.published ? new Date(this.analysedAt).toISOString() : this.clock().now,
      problem: {
        message: 'Holdup could not analyse this cluster.',
        hint: 'This is a bug in Holdup. Its log has the details.',
      },
    };
  }

  private announce(): void {
    const current = { report: this.published, connection: this.connection(), speed: this.clock().speed };
    const { report, connection, speed } = this.announced;
    if (report === current.report && speed === current.speed && sameJson(connection, current.connection)) return;
    this.announced = current;
    for (const listener of this.listeners) {
      try {
        listener();
      } catch (error) {
        this.log.error({ err: error }, `A subscriber failed: ${messageOf(error)}`);
      }
    }
  }
}

/** `next`, made of the parts of `previous` that did not change: comparing them later then costs nothing. */
function reuse(previous: Report, next: Report): Report {
  const delta = diffReports(previous, next);
  if (!delta) return previous;
  const { nodes, edges, causes, findings, blindSpots } = applyDelta(previous, delta);
  return { ...next, nodes, edges, causes, findings, blindSpots };
}
