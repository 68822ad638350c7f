import { sameItems } from '../../base/collections';
import type { NodeId } from '../../kube/ref';
import type { Reach } from './reach';
import type { RootCause } from './roots';

type Lists = ReadonlyMap<NodeId, readonly NodeId[]>;

/** For each node, the sorted ids of the causes that block it, and of those that put it at risk. */
export interface CauseLists {
  readonly rootCauses: Lists;
  readonly atRisk: Lists;
  /** The nodes whose lists may differ from the last ones. */
  readonly changed: ReadonlySet<NodeId>;
  readonly reaches: readonly Reach[];
}

/** A list with some causes taken out and put in. Nodes under the same causes share one, and so share the result. */
class Edit {
  #next: { readonly by: Reach; readonly edit: Edit } | undefined;
  #result: readonly NodeId[] | undefined;

  constructor(
    private readonly start: readonly NodeId[],
    private readonly step?: { readonly after: Edit; readonly reach: Reach },
  ) {}

  by(reach: Reach): Edit {
    if (this.#next?.by !== reach) this.#next = { by: reach, edit: new Edit(this.start, { after: this, reach }) };
    return this.#next.edit;
  }

  result(gone: ReadonlySet<Reach>): readonly NodeId[] {
    if (this.#result) return this.#result;
    const [dropped, added] = [new Set<NodeId>(), [] as NodeId[]];
    for (let step = this.step; step; step = step.after.step)
      for (const id of step.reach.members) void (gone.has(step.reach) ? dropped.add(id) : added.push(id));
    const kept = this.start.filter((id) => !dropped.has(id));
    return (this.#result = kept.concat(added.reverse()).sort());
  }
}

const NONE: readonly NodeId[] = [];

/** Stage 5, the other way round. Only the nodes under a cause that has come, gone or changed are looked at. */
export function listCauses(roots: readonly RootCause[], last: CauseLists | undefined): CauseLists {
  const reaches = roots.map(({ reach }) => reach);
  const gone = new Set(last?.reaches);
  const come = reaches.filter((reach) => !gone.delete(reach));
  const changed = new Set<NodeId>();

  function update(before: Lists = new Map(), nodesOf: (reach: Reach) => readonly NodeId[]): Lists {
    const [byNode, byList] = [new Map<NodeId, Edit>(), new Map<readonly NodeId[], Edit>()];
    function editOf(id: NodeId): Edit {
      const list = before.get(id) ?? NONE;
      if (!byList.has(list)) byList.set(list, new Edit(list));
      return byList.get(list) as Edit;
    }
    for (const reach of [...gone, ...come])
      for (const id of nodesOf(reach)) byNode.set(id, (byNode.get(id) ?? editOf(id)).by(reach));
    if (byNode.size === 0) return before;

    const lists = new Map(before);
    for (const [id, edit] of byNode) {
      const list = edit.result(gone);
      if (sameItems(list, before.get(id))) continue;
      changed.add(id);
      if (list.length > 0) lists.set(id, list);
      else lists.delete(id);
    }
    return lists;
  }

  return {
    rootCauses: update(last?.rootCauses, ({ isCycle, members, blocks }) => (isCycle ? members.concat(blocks) : blocks)),
    atRisk: update(last?.atRisk, ({ atRisk }) => atRisk),
    changed,
    reaches,
  };
}
