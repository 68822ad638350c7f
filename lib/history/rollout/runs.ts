import type { Phase, Rollout } from '../../api/history';
import { reachable } from '../../base/traverse';
import type { NodeId } from '../../kube/ref';
import { wiringOf } from '../../report/chains';
import { namesKustomization } from '../../report/order/guarantees';
import type { Edge } from '../../report/report';
import { isFailure, type Span, type StateSpan, type Track } from '../digest/digest';
import type { Run, Runs } from './run';

// What a Kustomization applied without waiting for it may take this long to get going.
const HANDOVER_MS = 5000;

function phaseOf([, , state, activity]: StateSpan): Phase {
  if (isFailure(state) || state === 'suspended' || state === 'unknown') return 'stuck';
  if (activity === 'working') return 'working';
  if (activity === 'gated' || state === 'blocked') return 'waiting';
  return activity === 'awaiting-retry' ? 'retry' : 'working';
}

/** The Kustomizations that took up the revision, what they wait for, and what they apply but for other Kustomizations. */
function membersOf(takers: readonly Track[], tracks: ReadonlyMap<NodeId, Track>, edges: readonly Edge[]): Track[] {
  const wiring = wiringOf(edges);
  const below = (id: NodeId) => [
    ...wiring.neededBy(id).flatMap(({ from, type }) => (type === 'appliedBy' && !namesKustomization(from) ? from : [])),
    ...(tracks.get(id)?.waits ?? []).map(({ to }) => to),
  ];
  return [
    ...reachable(
      takers.map(({ id }) => id),
      below,
    ),
  ]
    .flatMap((id) => tracks.get(id) ?? [])
    .filter(({ restricted, spells }) => !restricted && !spells.every((spell) => spell[2] === 'unknown'));
}

/** The rollout's time, drawn out over the work that it set off and did not wait for, but never into the next revision. */
function windowOf(rollout: Rollout, takers: readonly Track[], members: readonly Track[]): Span {
  let [from, to] = [Date.parse(rollout.start), Date.parse(rollout.end)];
  let limit = Infinity;
  for (const { offers } of takers)
    for (const { revision, span } of offers)
      if (revision !== rollout.revision && span[0] > from) limit = Math.min(limit, span[0]);
  // What is stuck, or waits on what is, would draw it out for good.
  const spells = members
    .flatMap((track) => track.spells)
    .filter((spell) => ['working', 'retry'].includes(phaseOf(spell)))
    .sort((a, b) => a[0] - b[0]);
  for (const [start, end] of spells)
    if (start >= from && start <= to + HANDOVER_MS) to = Math.max(to, Math.min(end, limit));
  // A bootstrap begins before its source has any revision.
  if (rollout.bootstrap)
    for (const [start, end] of takers.flatMap((track) => track.spells).sort((a, b) => b[0] - a[0]))
      if (start < from && end >= from) from = start;
  return [from, to];
}

function runOf({ id, spells, waits }: Track, [start, end]: Span): Run | undefined {
  const spans: { phase: Phase; from: number; to: number }[] = [];
  // An object that is checked for before it is applied has no bar until it exists.
  const created =
    spells.findLastIndex(([, to, state], index) => state === 'missing' && spells[index + 1]?.[0] === to) + 1;
  for (const spell of spells.slice(created)) {
    const span = { phase: phaseOf(spell), from: Math.max(spell[0], start), to: Math.min(spell[1], end) };
    const last = spans.at(-1);
    if (span.to <= span.from) continue;
    if (last?.phase === span.phase && last.to === span.from) last.to = span.to;
    else spans.push(span);
  }
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  const waited = waits.flatMap(({ to, type, spans: times }) => {
    const latest = times.findLast((time) => time[0] < last.to && time[1] > first.from);
    return latest ? { on: to, until: Math.min(latest[1], end), isCheck: type === 'healthCheck' } : [];
  });
  const gates = waited.filter(({ isCheck }) => !isCheck);
  const freeAt = gates.reduce((latest, { until }) => Math.max(latest, until), first.from);
  const workAt = spans.find(({ phase, to }) => phase === 'working' && to > freeAt)?.from ?? last.to;
  return {
    id,
    spans,
    from: first.from,
    to: last.to,
    workAt,
    gates,
    checks: waited.filter(({ isCheck }) => isCheck),
  };
}

/** Gives each run the nearest one above it that was at work as it began. A chart or a workload is under whatever waits for it. */
function withParents(runs: readonly Run[], edges: readonly Edge[]): Runs {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const above = new Map<NodeId, NodeId>();
  for (const { id, gates, checks } of runs)
    for (const { on } of [...gates, ...checks]) if (!namesKustomization(on)) above.set(on, id);
  for (const { from, to, type } of edges) if (type === 'appliedBy' && byId.has(from)) above.set(from, to);
  for (const run of runs) {
    const line = new Set([run.id]);
    const appeared = run.gates.length > 0 ? run.from : run.workAt;
    for (const id of line) {
      if (id !== run.id && byId.get(id)?.parent !== run.id && (byId.get(id)?.workAt ?? Infinity) <= appeared)
        byId.set(run.id, { ...run, parent: id });
      else line.add(above.get(id) ?? id);
    }
  }
  return byId;
}

/** `tracks` have no open ends, and `edges` are those of a moment late in the rollout. */
export function runsOf(rollout: Rollout, tracks: ReadonlyMap<NodeId, Track>, edges: readonly Edge[]) {
  const [start, end] = [Date.parse(rollout.start), Date.parse(rollout.end)];
  const takers = [...tracks.values()].filter(({ offers }) =>
    offers.some(({ revision, span }) => revision === rollout.revision && span[0] <= end && span[1] >= start),
  );
  const members = membersOf(takers, tracks, edges);
  const window = windowOf(rollout, takers, members);
  return {
    window,
    runs: withParents(
      members.flatMap((track) => runOf(track, window) ?? []),
      edges,
    ),
  };
}
