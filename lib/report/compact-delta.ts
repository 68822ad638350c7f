import { applyEdit, editBetween, type ListEdit, restoreLists, type Shortened, shortenLists } from '../base/list-edits';
import type { NodeId } from '../kube/ref';
import { nodesById } from './chains';
import { type Cause, causeId, type Report } from './report';
import type { ReportDelta } from './report-delta';
import { sameJson } from './same-json';

const NODE_LISTS = ['blockedBy', 'rootCauses', 'atRisk'] as const;
const CAUSE_LISTS = ['blocks', 'atRisk'] as const;

type WithLists<List extends string> = Partial<Record<List, readonly string[]>>;

/** A changed item: its lists as indexes into `edits`, and its other fields if any of them has changed. */
type Edited<List extends string> = readonly [id: NodeId, lists: Partial<Record<List, number>>, rest?: object];

/** A delta as a page gets it. When one cause of many clears, all that it held up loses one id and is not sent again. */
export interface CompactDelta {
  /** Of nodes and causes, it holds only the new ones. */
  readonly whole: Shortened<Omit<ReportDelta, 'causes'> & { readonly causes?: readonly Cause[] }>;
  readonly edits: readonly ListEdit[];
  readonly nodes: readonly Edited<(typeof NODE_LISTS)[number]>[];
  readonly causes?: { readonly edited: readonly Edited<(typeof CAUSE_LISTS)[number]>[]; readonly order: ListEdit };
}

/** Many lists change alike, and each edit is sent once. */
class EditTable {
  readonly edits: ListEdit[] = [];
  private readonly indexes = new Map<string, number>();

  add(edit: ListEdit): number {
    const key = JSON.stringify(edit);
    const index = this.indexes.get(key) ?? this.edits.push(edit) - 1;
    this.indexes.set(key, index);
    return index;
  }
}

function split<List extends string, Item extends WithLists<List>>(
  changed: readonly Item[],
  lists: readonly List[],
  idOf: (item: Item) => NodeId,
  find: (id: NodeId) => Item | undefined,
  table: EditTable,
) {
  const added: Item[] = [];
  const edited: Edited<List>[] = [];
  const withoutLists = (item: Item) => ({ ...item, ...Object.fromEntries(lists.map((list) => [list, undefined])) });
  for (const item of changed) {
    const before = find(idOf(item));
    if (!before) {
      added.push(item);
      continue;
    }
    const edits: Partial<Record<List, number>> = {};
    for (const list of lists) if (item[list]) edits[list] = table.add(editBetween(before[list] ?? [], item[list]));
    const rest = withoutLists(item);
    edited.push(sameJson(withoutLists(before), rest) ? [idOf(item), edits] : [idOf(item), edits, rest]);
  }
  return { added, edited };
}

function rebuilt<List extends string, Item extends WithLists<List>>(
  edited: readonly Edited<List>[],
  lists: readonly List[],
  find: (id: NodeId) => Item | undefined,
  edits: readonly ListEdit[],
): Item[] {
  return edited.map(([id, indexes, rest]) => {
    const before = find(id);
    const edit = (list: List, how: ListEdit | undefined) => how && applyEdit(before?.[list] ?? [], how);
    const changes = lists.map((list) => [list, edit(list, edits[indexes[list] ?? -1])]);
    return { ...(rest ?? before), ...Object.fromEntries(changes) };
  });
}

function causeFinder({ causes }: Report): (id: NodeId) => Cause | undefined {
  const byKey = new Map(causes.map((cause) => [causeId(cause), cause]));
  return (id) => byKey.get(id);
}

/** `before` is the Report that the delta applies to. */
export function compactDelta(before: Report, delta: ReportDelta): CompactDelta {
  const table = new EditTable();
  const nodes = split(delta.nodes ?? [], NODE_LISTS, ({ id }) => id, nodesById(before.nodes).get, table);
  const causes = delta.causes && {
    ...split(delta.causes.changed, CAUSE_LISTS, causeId, causeFinder(before), table),
    order: editBetween(before.causes.map(causeId), delta.causes.order),
  };
  return {
    whole: shortenLists({ ...delta, nodes: nodes.added, causes: causes?.added }),
    edits: table.edits,
    nodes: nodes.edited,
    ...(causes && { causes: { edited: causes.edited, order: causes.order } }),
  };
}

export function expandDelta(before: Report, { whole, edits, nodes, causes }: CompactDelta): ReportDelta {
  const delta = restoreLists(whole);
  return {
    ...delta,
    nodes: [...(delta.nodes ?? []), ...rebuilt(nodes, NODE_LISTS, nodesById(before.nodes).get, edits)],
    causes: causes && {
      changed: [...(delta.causes ?? []), ...rebuilt(causes.edited, CAUSE_LISTS, causeFinder(before), edits)],
      order: applyEdit(before.causes.map(causeId), causes.order),
    },
  };
}
