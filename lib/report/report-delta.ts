import type { NodeId } from '../kube/ref';
import { byId, compareText, placeIn } from '../base/collections';
import {
  causeId,
  edgeKey,
  findingKey,
  type BlindSpot,
  type Cause,
  type Edge,
  type Finding,
  type Report,
  type ReportNode,
} from './report';
import { sameJson } from './same-json';

/** What changed from one Report to the next. Lists that are absent did not change. */
export interface ReportDelta {
  readonly observedAt: string;
  readonly nodes?: readonly ReportNode[];
  readonly removedNodes?: readonly NodeId[];
  readonly edges?: readonly Edge[];
  /** By `edgeKey`. */
  readonly removedEdges?: readonly string[];
  /** The causes that are new or changed, and the first node of every cause in rank order. */
  readonly causes?: { readonly changed: readonly Cause[]; readonly order: readonly NodeId[] };
  /** `positions` holds the index of each added finding in the new list. */
  readonly findings?: {
    readonly added: readonly Finding[];
    readonly positions: readonly number[];
    readonly removed: readonly string[];
  };
  readonly blindSpots?: readonly BlindSpot[];
}

const nodeKey = ({ id }: { id: string }) => id;
const byEnds = (a: Edge, b: Edge) =>
  compareText(a.from, b.from) || compareText(a.to, b.to) || compareText(a.type, b.type);

/** What turns `before` into `after`, or undefined when they differ in nothing but `observedAt`. */
export function diffReports(before: Report, after: Report): ReportDelta | undefined {
  if (before === after) return undefined;
  const nodes = diffLists(before.nodes, after.nodes, nodeKey);
  const edges = diffLists(before.edges, after.edges, edgeKey);
  const changes: Omit<ReportDelta, 'observedAt'> = {
    ...(nodes.changed.length > 0 && { nodes: nodes.changed }),
    ...(nodes.removed.length > 0 && { removedNodes: nodes.removed }),
    ...(edges.changed.length > 0 && { edges: edges.changed }),
    ...(edges.removed.length > 0 && { removedEdges: edges.removed }),
    ...(!sameJson(before.causes, after.causes) && {
      causes: { changed: diffLists(before.causes, after.causes, causeId).changed, order: after.causes.map(causeId) },
    }),
    ...(!sameJson(before.findings, after.findings) && { findings: diffFindings(before.findings, after.findings) }),
    ...(!sameJson(before.blindSpots, after.blindSpots) && { blindSpots: after.blindSpots }),
  };
  return Object.keys(changes).length > 0 ? { observedAt: after.observedAt, ...changes } : undefined;
}

/** Whatever did not change keeps its identity, lists included. */
export function applyDelta(report: Report, delta: ReportDelta): Report {
  return {
    ...report,
    observedAt: delta.observedAt,
    nodes: patchSorted(without(report.nodes, delta.removedNodes, nodeKey), delta.nodes, byId),
    edges: patchSorted(without(report.edges, delta.removedEdges, edgeKey), delta.edges, byEnds),
    causes: delta.causes ? patchCauses(report.causes, delta.causes) : report.causes,
    findings: delta.findings ? patchFindings(report.findings, delta.findings) : report.findings,
    blindSpots: delta.blindSpots ?? report.blindSpots,
  };
}

function diffLists<T>(before: readonly T[], after: readonly T[], keyOf: (item: T) => string) {
  // Most items sit where they sat, so only the others are given keys and looked up.
  const displaced = new Map<string, T>();
  const arrived: T[] = [];
  for (let index = 0; index < Math.max(before.length, after.length); index++) {
    const [old, current] = [before[index], after[index]];
    if (sameJson(old, current)) continue;
    if (old) displaced.set(keyOf(old), old);
    if (current) arrived.push(current);
  }
  const changed = arrived.filter((item) => {
    const old = displaced.get(keyOf(item));
    displaced.delete(keyOf(item));
    return !sameJson(old, item);
  });
  return { changed, removed: [...displaced.keys()] };
}

function diffFindings(before: readonly Finding[], after: readonly Finding[]): NonNullable<ReportDelta['findings']> {
  const old = new Map(before.map((finding) => [findingKey(finding), finding]));
  const unchanged = after.filter((finding) => sameJson(old.get(findingKey(finding)), finding));
  const keys = new Set(unchanged.map(findingKey));
  const stillInOrder = sameJson(
    before.filter((finding) => keys.has(findingKey(finding))),
    unchanged,
  );
  const kept = new Set(stillInOrder ? unchanged : []);
  return {
    added: after.filter((finding) => !kept.has(finding)),
    positions: after.flatMap((finding, index) => (kept.has(finding) ? [] : [index])),
    removed: [...old.keys()].filter((key) => !stillInOrder || !keys.has(key)),
  };
}

function without<T>(items: readonly T[], removed: readonly string[] = [], keyOf: (item: T) => string): readonly T[] {
  const gone = new Set(removed);
  return gone.size === 0 ? items : items.filter((item) => !gone.has(keyOf(item)));
}

/** Finds each change's place by bisection, so one changed edge costs a browser no pass over all of them. */
function patchSorted<T>(
  items: readonly T[],
  changed: readonly T[] = [],
  compare: (a: T, b: T) => number,
): readonly T[] {
  if (changed.length === 0) return items;
  const patched = [...items];
  for (const item of changed) {
    const low = placeIn(patched, item, compare);
    const found = patched[low];
    patched.splice(low, found !== undefined && compare(found, item) === 0 ? 1 : 0, item);
  }
  return patched;
}

function patchCauses(causes: readonly Cause[], { changed, order }: NonNullable<ReportDelta['causes']>): Cause[] {
  const byKey = new Map([...causes, ...changed].map((cause) => [causeId(cause), cause]));
  return order.flatMap((key) => byKey.get(key) ?? []);
}

function patchFindings(findings: readonly Finding[], delta: NonNullable<ReportDelta['findings']>): Finding[] {
  const patched = [...without(findings, delta.removed, findingKey)];
  delta.added.forEach((finding, index) => patched.splice(delta.positions[index] ?? patched.length, 0, finding));
  return patched;
}
