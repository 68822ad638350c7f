import { parseId } from '../../flux/parse-id';
import { suffixOfId } from '../../kube/spoke-id';
import type { NodeDetail } from '../node-detail';
import type { Sight } from './sight';

function projectRevision({ revision }: NodeDetail, sight: Sight): NodeDetail['revision'] {
  if (!revision || revision.source === undefined || sight.mayRead(revision.source)) return revision;
  return revision.applied === undefined ? undefined : { applied: revision.applied };
}

/** The owner's status names its inventory, but how each item fares is for those who may read the item. */
const projectInventory = ({ inventory }: NodeDetail, sight: Sight): NodeDetail['inventory'] =>
  inventory.flatMap((item) => {
    if (sight.mayRead(item.id) || sight.levelOf(item.id)) return item;
    return sight.knowsNamespace(parseId(item.id).namespace) ? { id: item.id, state: 'unknown' } : [];
  });

export function projectDetail(detail: NodeDetail, sight: Sight): NodeDetail | undefined {
  const { id } = detail;
  const level = sight.levelOf(id);
  if (level !== 'full') return level && { id, conditions: [], events: [], inventory: [], expressions: [] };
  return {
    id,
    conditions: detail.conditions,
    events: sight.mayList(`Event${suffixOfId(id)}`, parseId(id).namespace) ? detail.events : [],
    revision: projectRevision(detail, sight),
    inventory: projectInventory(detail, sight),
    expressions: detail.expressions.filter(({ owner, target }) => sight.mayRead(owner) && sight.mayRead(target)),
    manifest: detail.manifest,
  };
}
