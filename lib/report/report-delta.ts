import type { NodeId } from '../kube/ref';
import { byId, compareText, placeIn, sameItems } from '../base/collections';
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
  const nodes = diffSorted(before.nodes, after.nodes, byId);
  const edges = diffSorted(before.edges, after.edges, byEnds);
  const causes = diffCauses(before.causes, after.causes);
  const changes: Omit<ReportDelta, 'observedAt'> = {
    ...(nodes.changed.length > 0 && { nodes: nodes.changed }),
    ...(nodes.removed.length > 0 && { removedNodes: nodes.removed.map(nodeKey) }),
    ...(edges.changed.length > 0 && { edges: edges.changed }),
    ...(edges.removed.length > 0 && { removedEdges: edges.removed.map(edgeKey) }),
    ...(causes && { causes }),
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

/** For two lists that are sorted by `compare`. Most of their items are the very same, and cost one comparison each. */
function diffSorted<T>(before: readonly T[], after: readonly T[], compare: (a: T, b: T) => number) {
  const [changed, removed]: [T[], T[]] = [[], []];
  for (let from = 0, to = 0; before !== after && (from < before.length || to < after.length);) {
    const old = before[from];
    const current = after[to];
    const order = old === current ? 0 : !current ? -1 : !old ? 1 : compare(old, current);
    if (order < 0) removed.push(old as T);
    else if (order > 0 || (old !== current && !sameJson(old, current))) changed.push(current as T);
    if (order <= 0) from++;
    if (order >= 0) to++;
  }
  return { changed, removed };
}

function diffCauses(before: readonly Cause[], after: readonly Cause[]): ReportDelta['causes'] {
  const old = new Map(before.map((cause) => [causeId(cause), cause]));
  const changed = after.filter((cause) => !sameJson(old.get(causeId(cause)), cause));
  const order = after.map(causeId);
  return changed.length > 0 || !sameItems(order, [...old.keys()]) ? { changed, order } : undefined;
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
