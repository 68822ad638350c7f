import { parseId } from '../../flux/parse-id';
import { suffixOfId } from '../../kube/spoke-id';
import type { NodeDetail } from '../node-detail';
import type { Visibility } from './visibility';

function projectRevision({ revision }: NodeDetail, visibility: Visibility): NodeDetail['revision'] {
  if (!revision || revision.source === undefined || visibility.mayRead(revision.source)) return revision;
  return revision.applied === undefined ? undefined : { applied: revision.applied };
}

/** The owner's status names its inventory, but how each item fares is for those who may read the item. */
const projectInventory = ({ inventory }: NodeDetail, visibility: Visibility): NodeDetail['inventory'] =>
  inventory.flatMap((item) => {
    if (visibility.mayRead(item.id) || visibility.levelOf(item.id)) return item;
    return visibility.knowsNamespace(parseId(item.id).namespace) ? { id: item.id, state: 'unknown' } : [];
  });

export function projectDetail(detail: NodeDetail, visibility: Visibility): NodeDetail | undefined {
  const { id } = detail;
  const level = visibility.levelOf(id);
  if (level !== 'full') return level && { id, conditions: [], events: [], inventory: [], expressions: [] };
  return {
    id,
    conditions: detail.conditions,
    events: visibility.mayList(`Event${suffixOfId(id)}`, parseId(id).namespace) ? detail.events : [],
    revision: projectRevision(detail, visibility),
    inventory: projectInventory(detail, visibility),
    expressions: detail.expressions.filter(
      ({ owner, target }) => visibility.mayRead(owner) && visibility.mayRead(target),
    ),
    manifest: detail.manifest,
  };
}
