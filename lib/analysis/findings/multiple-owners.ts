import { perObject } from '../../base/collections';
import { type Mention, say } from '../../base/sentence';
import type { NodeId } from '../../kube/ref';
import { fullName, listed, mention } from '../../report/words';
import type { FluxNode, ResolvedGraph } from '../graph/graph';
import { beforeMovingFrom } from '../words/moving-objects';
import type { FindingRule } from './rule';

export interface Overlap {
  readonly owners: readonly FluxNode[];
  readonly objects: NodeId[];
}

/** What is in several inventories, grouped by who shares it. */
export const overlapsOf = perObject((graph: ResolvedGraph): Overlap[] => {
  const overlaps = new Map<string, Overlap>();
  for (const [id, all] of graph.ownership.sharedObjects()) {
    const owners = all.filter(({ flux }) => !flux.rules.applies?.sharesOwnership?.(id));
    if (owners.length < 2) continue;
    const key = owners.map((owner) => owner.id).join(' ');
    const overlap = overlaps.get(key) ?? { owners, objects: [] };
    overlap.objects.push(id);
    overlaps.set(key, overlap);
  }
  return [...overlaps.values()];
});

export const objectNames = ({ objects }: Overlap): Mention[] => objects.toSorted().slice(0, 4).map(mention);

export const multipleOwners: FindingRule = (graph) =>
  overlapsOf(graph).map((overlap) => ({
    code: 'multiple-owners',
    severity: 'warning',
    parties: overlap.owners,
    message: say`${listed(overlap.owners.slice(0, 4).map(fullName))} each apply ${listed(objectNames(overlap))}. They undo each other's changes, and one may prune what the other needs.`,
    fix: [
      { text: say`Keep each object in only one of them.` },
      ...overlap.owners.slice(0, 4).flatMap(beforeMovingFrom),
    ],
  }));
