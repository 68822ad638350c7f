import { type Bar, lengthOf, type Rollout, type Waterfall } from '../../api/history';
import { groupBy } from '../../base/collections';
import { isoTime } from '../../base/duration';
import { formatDuration } from '../../base/format-duration';
import { reachable } from '../../base/traverse';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import { namesKustomization } from '../../report/order/guarantees';
import type { Edge } from '../../report/report';
import type { Track } from '../digest/digest';
import { criticalPath, type CriticalPath, slowestChain } from './critical-path';
import { inferRequeue, savingWith } from './requeue';
import { retrySpans, type Run, type Runs } from './run';
import { runsOf } from './runs';

const SHORTER_REQUEUE_MS = 5000;
const NOTICEABLE_MS = 1000;
const OPENINGS = {
  done: '',
  running: 'This rollout is still running. ',
  unfinished: 'This rollout was not seen to finish. ',
};

const retryOf = (runs: readonly Run[]) => lengthOf(runs.flatMap(retrySpans));
const nameOf = (run?: Run) => (run ? parseId(run.id).name : '');
const lostTime = (run: Run) => retryOf([run]) >= NOTICEABLE_MS;

/** "from infra to web": it begins with the last object before any time was lost. */
const stretchOf = (chain: readonly Run[]) =>
  `from ${nameOf(chain[Math.max(0, chain.findIndex(lostTime) - 1)])} to ${nameOf(chain.at(-1))}`;

function describe({ outer, inner }: CriticalPath, all: Runs, totalMs: number, requeueMs?: number): string {
  const total = formatDuration(totalMs);
  const timer = requeueMs ? `the ${requeueMs / 1000} s dependency retry` : 'the dependency retry';
  const hosts = [...inner].filter(([, runs]) => runs.some(lostTime));
  const inside = formatDuration(retryOf([...inner.values()].flat()));
  const where = hosts.length > 3 ? `${hosts.length} of its steps` : hosts.map(([host]) => nameOf(host)).join(', ');
  if (!outer.some(lostTime)) {
    if (hosts.length > 0) return `${inside} of ${total} went to ${timer}, inside ${where}.`;
    const slowest = slowestChain(all);
    if (!slowest.some(lostTime)) return `None of ${total} went to the dependency retry.`;
    const hasFailed = outer.some(({ spans }) => spans.at(-1)?.phase === 'stuck');
    const ending = `${nameOf(outer.at(-1))}, which ${hasFailed ? 'did not become ready' : 'did not wait for that path'}`;
    return `${formatDuration(retryOf(slowest))} of ${total} went to ${timer}, along the path ${stretchOf(slowest)}. The rollout ended with ${ending}.`;
  }
  const along = `along the path ${stretchOf(outer)}`;
  const more = hosts.length > 0 ? ` Another ${inside} went to the same retry inside ${where}.` : '';
  return `${formatDuration(retryOf(outer))} of ${total} went to ${timer}, ${along}.${more}`;
}

function barsOf(runs: Runs, critical: ReadonlySet<Run>, start: number): Bar[] {
  const headOf = (run: Run) =>
    [...reachable([run], ({ id, parent }) => (namesKustomization(id) ? [] : [runs.get(parent ?? id) ?? run]))].at(-1) ??
    run;
  const inOrder = [...runs.values()].sort((a, b) => a.workAt - b.workAt || a.from - b.from || b.to - a.to);
  const groups = groupBy(inOrder, headOf);
  return inOrder.flatMap((head) =>
    (groups.has(head) ? [...new Set([head, ...(groups.get(head) ?? [])])] : []).map((run) => ({
      id: run.id,
      spans: run.spans.map(({ phase, from, to }) => ({ phase, from: from - start, to: to - start })),
      critical: critical.has(run),
      nested: run !== head,
    })),
  );
}

export function waterfallOf(rollout: Rollout, tracks: ReadonlyMap<NodeId, Track>, edges: readonly Edge[]): Waterfall {
  const { window, runs } = runsOf(rollout, tracks, edges);
  const [start, end] = window;
  const path = criticalPath(runs);
  const inner = [...path.inner.values()].flat();
  const critical = new Set([...path.outer, ...inner]);
  const requeueMs = inferRequeue(runs);
  const savedMs =
    requeueMs === SHORTER_REQUEUE_MS || rollout.outcome !== 'done' ? 0 : savingWith(SHORTER_REQUEUE_MS, runs);
  return {
    ...rollout,
    start: isoTime(start),
    end: isoTime(end),
    totalMs: end - start,
    bars: barsOf(runs, critical, start),
    criticalPath: path.outer.map(({ id }) => id),
    retryMs: retryOf(path.outer),
    innerRetryMs: retryOf(inner),
    requeueMs,
    sentence: OPENINGS[rollout.outcome] + describe(path, runs, end - start, requeueMs),
    ...(savedMs >= SHORTER_REQUEUE_MS && {
      saving: { requeueMs: SHORTER_REQUEUE_MS, savedMs },
      advice: `With --requeue-dependency=${formatDuration(SHORTER_REQUEUE_MS)} on the controllers it would have taken about ${formatDuration(end - start - savedMs)}, which saves ${formatDuration(savedMs)}.`,
    }),
  };
}
