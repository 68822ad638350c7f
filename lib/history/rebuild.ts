import { causeId, edgeKey, type Cause, type Edge, type Report, type ReportNode } from '../report/report';
import { applyDelta, type ReportDelta } from '../report/report-delta';

/** The latest value of each key: an item, or undefined for a removal. */
type Latest<T> = Map<string, T | undefined>;

function note<T>(
  latest: Latest<T>,
  keyOf: (item: T) => string,
  changed: readonly T[] = [],
  removed: readonly string[] = [],
) {
  for (const key of removed) latest.set(key, undefined);
  for (const item of changed) latest.set(keyOf(item), item);
}

const present = <T>(latest: Latest<T>) => [...latest.values()].filter((item) => item !== undefined);
const removed = <T>(latest: Latest<T>) => [...latest.keys()].filter((key) => !latest.get(key));

/** The same as applying each delta in turn, but it walks the Report's nodes and edges once, not once a delta. */
export function rebuild(checkpoint: Report, deltas: Iterable<ReportDelta>): Report {
  const nodes: Latest<ReportNode> = new Map();
  const edges: Latest<Edge> = new Map();
  const causes: Latest<Cause> = new Map();
  let order: readonly string[] | undefined;
  let report = checkpoint;
  for (const delta of deltas) {
    note(nodes, (node) => node.id, delta.nodes, delta.removedNodes);
    note(edges, edgeKey, delta.edges, delta.removedEdges);
    note(causes, causeId, delta.causes?.changed);
    order = delta.causes?.order ?? order;
    report = applyDelta(report, {
      observedAt: delta.observedAt,
      findings: delta.findings,
      blindSpots: delta.blindSpots,
    });
  }
  return applyDelta(report, {
    observedAt: report.observedAt,
    nodes: present(nodes),
    removedNodes: removed(nodes),
    edges: present(edges),
    removedEdges: removed(edges),
    causes: order && { changed: present(causes), order },
  });
}
