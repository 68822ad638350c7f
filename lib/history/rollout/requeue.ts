import { lengthOf } from '../../api/history';
import { retrySpans, type Run, type Runs, type Wait } from './run';

// Flux's default first, then the values that people set.
const USUAL_INTERVALS_MS = [30_000, 20_000, 15_000, 10_000, 5000, 60_000, 120_000];

/**
 * No object states `--requeue-dependency`, but a node that waited starts on a tick of it: a whole number of intervals
 * after its first try. Undefined when no usual value fits.
 */
export function inferRequeue(runs: Runs): number | undefined {
  const waits = [...runs.values()].flatMap((run) => {
    const retry = retrySpans(run).at(-1);
    // A source wakes its consumers at once, and a wait that is cut short shows no tick.
    if (!retry || retry.to - retry.from < 1000 || retry.to === run.to) return [];
    return { onTimer: retry.to - retry.from, inAll: retry.to - run.from };
  });
  return USUAL_INTERVALS_MS.find((interval) => {
    const slack = Math.min(3000, interval / 4);
    const fitting = waits.filter(
      ({ onTimer, inAll }) =>
        onTimer <= interval + slack && inAll >= interval - slack && (inAll + slack) % interval <= 2 * slack,
    );
    return waits.length > 0 && fitting.length >= waits.length * 0.7;
  });
}

/**
 * How much sooner the rollout would have ended had each retry come after half of `intervalMs`, as it does on average.
 * Every node is moved, since another path may then become the longest.
 */
export function savingWith(intervalMs: number, runs: Runs): number {
  const [startsSooner, endsSooner] = [new Map<string, number>(), new Map<string, number>()];
  const gain = (waits: readonly Wait[], from: number, fromGain: number) => {
    const latest = waits.reduce((time, { until }) => Math.max(time, until), from);
    const moved = waits.reduce(
      (time, { on, until }) => Math.max(time, until - (endsSooner.get(on) ?? 0)),
      from - fromGain,
    );
    return latest - moved;
  };
  const start = (run: Run) => {
    const spared = Math.max(0, lengthOf(retrySpans(run)) - intervalMs / 2);
    startsSooner.set(run.id, gain(run.gates, run.from, startsSooner.get(run.parent ?? '') ?? 0) + spared);
  };
  const end = (run: Run) => endsSooner.set(run.id, gain(run.checks, run.workAt, startsSooner.get(run.id) ?? 0));

  // What ends in the same moment as its waiter began later than it, and must be moved first.
  const all = [...runs.values()].sort((a, b) => b.workAt - a.workAt);
  const events = [
    ...all.map((run) => ({ at: run.to, run, move: end })),
    ...all.map((run) => ({ at: Math.min(run.workAt, run.to - 0.5), run, move: start })),
  ];
  for (const { run, move } of events.sort((a, b) => a.at - b.at)) move(run);
  return gain(
    all.map(({ id, to }) => ({ on: id, until: to })),
    0,
    0,
  );
}
