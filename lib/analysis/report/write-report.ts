import { firstWhere, sameItems } from '../../base/collections';
import { isoTime } from '../../base/duration';
import type { NodeId } from '../../kube/ref';
import { nodesById } from '../../report/chains';
import type { Cause, Finding, Report } from '../../report/report';
import { sameJson } from '../../report/same-json';
import type { DeclaredEdges } from '../edges/draw-edges';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import type { Basis } from '../index/basis';
import type { CauseLists } from '../states/cause-lists';
import type { TimesInState } from '../states/since';
import { blindSpotsOf } from './blind-spots';
import { writeEdges } from './edges';
import { writeNode } from './nodes';

/** What the stages have found. */
export interface Results {
  readonly graph: ResolvedGraph;
  readonly declared: DeclaredEdges;
  readonly causeLists: CauseLists;
  readonly brokenParts: ReadonlyMap<NodeId, readonly NodeId[]>;
  readonly since: TimesInState;
  readonly stuck: ReadonlySet<ResolvedNode>;
  readonly causes: readonly Cause[];
  readonly findings: readonly Finding[];
}

/** `before` with the items of each of `ids` written anew. Both lists are sorted by id. */
function rewritten<Item>(
  before: readonly Item[],
  ids: readonly NodeId[],
  idOf: (item: Item) => NodeId,
  write: (id: NodeId, old: readonly Item[]) => readonly Item[],
): readonly Item[] {
  const after: Item[] = [];
  let [copied, end] = [0, 0];
  let isChanged = false;
  for (const id of ids) {
    const next = before[end];
    const start = !next || idOf(next) === id ? end : firstWhere(before, (item) => idOf(item) >= id, end);
    for (end = start; end < before.length && idOf(before[end] as Item) === id;) end++;
    const old = before.slice(start, end);
    const items = write(id, old);
    if (sameItems(items, old)) continue;
    isChanged = true;
    while (copied < start) after.push(before[copied++] as Item);
    for (const item of items) after.push(item);
    copied = end;
  }
  return isChanged ? after.concat(before.slice(copied)) : before;
}

/** What has not changed since the last Report keeps its identity, so that deltas and scoping compare pointers. */
export function writeReport(results: Results, previous: Report | undefined, basis: Basis | undefined): Report {
  const { graph, causes, findings, causeLists, brokenParts } = results;
  const { nodes = [], edges = [] } = basis?.report ?? previous ?? {};
  const suspects = basis ? [...basis.stale, ...causeLists.changed, ...brokenParts.keys()] : nodes.map(({ id }) => id);
  const ids = [...new Set(graph.active.map(({ id }) => id).concat(suspects))].sort();
  return {
    schemaVersion: 1,
    observedAt: isoTime(graph.now),
    nodes: rewritten(
      nodes,
      ids,
      ({ id }) => id,
      (id, [old]) => {
        const node = graph.find(id);
        if (!node) return [];
        const written = writeNode(
          results,
          node,
          previous?.nodes === nodes ? old : nodesById(previous?.nodes ?? []).get(id),
        );
        return [old && sameJson(old, written) ? old : written];
      },
    ),
    edges: rewritten(
      edges,
      ids,
      ({ from }) => from,
      (id, old) => writeEdges(graph.find(id)?.edges ?? [], old),
    ),
    causes,
    findings,
    blindSpots: blindSpotsOf(graph),
  };
}
