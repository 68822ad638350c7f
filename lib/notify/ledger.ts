import { reachable } from '../base/traverse';
import { parseId } from '../flux/parse-id';
import type { NodeId } from '../kube/ref';
import { causesByMember, nodesById, wiringOf } from '../report/chains';
import { type Cause, causeId, needsPerson, type Report } from '../report/report';

// Decides which notifications to send. Stored as JSON: fields may be added, and never renamed.

/** From this many new faults at a time, they share one message. */
const STORM = 5;
const MOST_WAITERS = 20;

interface Entry {
  /** When it was first seen to need a person. */
  readonly since: number;
  readonly summary: string;
  /** What applies it and waits for it, and may become the cause in its place. */
  readonly waiters: readonly NodeId[];
  /** The message that told of it. */
  readonly message?: string;
  /** Since when it has looked over. */
  readonly calmSince?: number;
}

export interface Ledger {
  readonly faults: Readonly<Record<NodeId, Entry>>;
  /** The messages that await their all-clear, with how many faults each told of. */
  readonly messages: Readonly<Record<string, { readonly size: number; readonly since: number; readonly at: number }>>;
}

export const EMPTY_LEDGER: Ledger = { faults: {}, messages: {} };

/** `id` ties an all-clear to its message. */
export type Notice =
  | { readonly event: 'opened'; readonly id: string; readonly causes: readonly Cause[] }
  | {
      readonly event: 'resolved';
      readonly id: string;
      readonly size: number;
      /** The last of its faults. */
      readonly node: NodeId;
      readonly summary: string;
      readonly lastedMs: number;
      readonly suspended: boolean;
    };

const causesNeedingAction = ({ causes }: Report) =>
  new Map(causes.filter(needsPerson).map((cause) => [causeId(cause), cause]));

function waitersAbove(report: Report, cause: Cause): NodeId[] {
  const wiring = wiringOf(report.edges);
  const above = (id: NodeId) =>
    wiring.neededBy(id).flatMap(({ from, type, blocking }) => (blocking && type !== 'dependsOn' ? from : []));
  return [...reachable(cause.nodes, above)].filter((id) => id !== causeId(cause)).slice(0, MOST_WAITERS);
}

/** A fault that was told is over only when its node is well or gone: not while it retries, or another cause hides it. */
function looksOver(report: Report, id: NodeId, { waiters }: Pick<Entry, 'waiters'>): boolean {
  if (causesByMember(report.causes).has(id)) return false;
  const nodes = nodesById(report.nodes);
  const state = nodes.get(id)?.state ?? 'unknown';
  if (state !== 'unknown') return state === 'ready' || state === 'suspended';
  // It may only have gone out of sight, as when its remote cluster stops answering.
  const waitsForUnseen = (waiter: NodeId) =>
    nodes.get(waiter)?.rootCauses.some((end) => nodes.get(end)?.state === 'unknown');
  return !waiters.some(waitsForUnseen) && !report.blindSpots.some(({ kind }) => kind === parseId(id).kind);
}

/** One fault may move between a workload and the release that gave up on it. It keeps its entry. */
function withCauses(before: Ledger['faults'], report: Report, now: number): Map<NodeId, Entry> {
  const standing = causesNeedingAction(report);
  const faults = new Map(Object.entries(before));
  const left = [...faults].filter(([id]) => !standing.has(id));
  for (const [id, cause] of standing) {
    if (faults.has(id)) continue;
    const waiters = waitersAbove(report, cause);
    const [was, entry] =
      left.find(([other, each]) => faults.has(other) && (each.waiters.includes(id) || waiters.includes(other))) ?? [];
    if (was) faults.delete(was);
    faults.set(id, { since: now, summary: cause.summary, ...entry, waiters });
  }
  return faults;
}

/** The ledger after one look at a cluster, and what is to be sent. `afterMs` is how long a fault must last to be told. */
export function advance(
  ledger: Ledger,
  report: Report,
  now: number,
  afterMs: number,
): { ledger: Ledger; notices: Notice[] } {
  const standing = causesNeedingAction(report);
  const faults = withCauses(ledger.faults, report, now);
  const messages = { ...ledger.messages };
  const notices: Notice[] = [];

  const ended = new Map<string, [NodeId, Entry]>();
  for (const [id, { calmSince, ...entry }] of faults) {
    const isCalm = entry.message ? looksOver(report, id, entry) : !standing.has(id);
    if (isCalm && now - (calmSince ?? now) >= afterMs / 4) {
      faults.delete(id);
      if (entry.message) ended.set(entry.message, [id, { ...entry, calmSince }]);
    } else faults.set(id, isCalm ? { ...entry, calmSince: calmSince ?? now } : entry);
  }
  const open = new Set([...faults.values()].map(({ message }) => message));
  for (const [id, [node, { summary, calmSince = now }]] of ended) {
    const told = messages[id];
    if (!told || open.has(id)) continue;
    delete messages[id];
    const suspended = nodesById(report.nodes).get(node)?.state === 'suspended';
    notices.push({
      event: 'resolved',
      id,
      size: told.size,
      node,
      summary,
      lastedMs: calmSince - told.since,
      suspended,
    });
  }

  const untold = [...standing].flatMap(([id, cause]) => {
    const entry = faults.get(id);
    return entry && !entry.message ? { id, cause, entry, age: now - entry.since } : [];
  });
  const due = untold.filter(({ age }) => age >= afterMs);
  const recent = Object.values(messages).filter(({ at }) => now - at < 5 * afterMs);
  const isStorm = untold.length + recent.reduce((sum, { size }) => sum + size, 0) >= STORM;
  // A storm's message waits for faults that are nearly due, and the next message is delayed.
  const gathers = due.length < untold.length && due.every(({ age }) => age < 2 * afterMs);
  const tooSoon = recent.some(({ size, at }) => size > 1 && now - at < 2 * afterMs);
  const groups = !isStorm ? due.map((each) => [each]) : gathers || tooSoon || !due.length ? [] : [due];
  for (const group of groups) {
    const id = `${now.toString(36)}-${notices.length}`;
    messages[id] = {
      size: group.length,
      since: group.reduce((first, { entry }) => Math.min(first, entry.since), now),
      at: now,
    };
    for (const { id: node, cause, entry } of group) faults.set(node, { ...entry, summary: cause.summary, message: id });
    notices.push({ event: 'opened', id, causes: group.map(({ cause }) => cause) });
  }
  return { ledger: { faults: Object.fromEntries(faults), messages }, notices };
}
