import type { NodeId } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex } from '../graph/graph';
import { perObject } from '../../base/collections';
import { say, type Mention } from '../../report/sentence';
import { fullName, listed, mention } from '../../report/words';
import type { Rule } from './rule';

export interface Overlap {
  readonly owners: readonly FluxVertex[];
  readonly objects: NodeId[];
}

/** What is in several inventories, grouped by who shares it. */
export const overlapsOf = perObject((draft: Draft): Overlap[] => {
  const overlaps = new Map<string, Overlap>();
  for (const [id, all] of draft.ownership.shared) {
    // The operator hands its sync objects over to Git, and Helm never changes or prunes the CRDs of a chart.
    const isExempt = ({ target: { kind } }: FluxVertex) =>
      kind === 'FluxInstance' || (kind === 'HelmRelease' && id.startsWith('CustomResourceDefinition.'));
    const owners = all.filter((owner) => !isExempt(owner));
    if (owners.length < 2) continue;
    const key = owners.map((owner) => owner.id).join(' ');
    const overlap = overlaps.get(key) ?? { owners, objects: [] };
    overlap.objects.push(id);
    overlaps.set(key, overlap);
  }
  return [...overlaps.values()];
});

export const objectNames = ({ objects }: Overlap): Mention[] => objects.toSorted().slice(0, 4).map(mention);

export const multipleOwners: Rule = (draft) =>
  overlapsOf(draft).map((overlap) => ({
    code: 'multiple-owners',
    severity: 'warning',
    parties: overlap.owners,
    message: say`${listed(overlap.owners.slice(0, 4).map(fullName))} each apply ${listed(objectNames(overlap))}. They undo each other's changes, and one may prune what the other needs.`,
    fix: [
      {
        text: say`Leave it to one of them. Turn prune off on the other while you take it out there, or it is deleted.`,
      },
    ],
  }));
