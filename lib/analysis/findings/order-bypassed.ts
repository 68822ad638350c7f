import { say } from '../../base/sentence';
import { fullName, listed } from '../../report/words';
import { beforeMovingFrom } from '../words/moving-objects';
import { objectNames, overlapsOf } from './multiple-owners';
import type { FindingRule } from './rule';

/** In a cluster it shows as a parent and its child with the same objects in their inventories. */
export const orderBypassed: FindingRule = (graph) => {
  if (graph.index.coverage.origin === 'repository') return [];
  return overlapsOf(graph).flatMap((overlap) =>
    overlap.owners.flatMap((child) => {
      const parent = child.owner;
      const sharesMore = overlap.objects.some((id) => !id.startsWith('Namespace/'));
      if (
        !parent ||
        parent === child ||
        !sharesMore ||
        !overlap.owners.includes(parent) ||
        !child.flux.dependencies.length
      )
        return [];
      return {
        code: 'order-bypassed',
        severity: 'warning',
        parties: [parent, child],
        message: say`${fullName(parent)} applies ${listed(objectNames(overlap))} itself, so the dependsOn of ${fullName(child)} has no effect.`,
        fix: [
          {
            text: say`Give the path of ${fullName(parent)} a kustomization.yaml that leaves out the files of ${fullName(child)}.`,
          },
          ...beforeMovingFrom(parent),
        ],
      } as const;
    }),
  );
};
