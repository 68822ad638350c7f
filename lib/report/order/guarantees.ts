import { groupBy } from '../../base/collections';
import { isKustomization } from '../../flux/kinds/kustomization';
import { parseId } from '../../flux/parse-id';
import type { NodeId } from '../../kube/ref';
import type { Graph } from '../chains';
import { appliersOf, isSoft, type Moments, type Ordering } from './moments';
import type { Moment } from './start-order';

export type Occasion = 'install' | 'update';

export const namesKustomization = (id: NodeId): boolean => isKustomization(parseId(id));

/** Whether an ordering still orders things when one commit changes both ends, which are Ready on the commit before. */
function ordersUpdates(graph: Graph, { edge }: Ordering): boolean {
  if (!edge) return true;
  const { from, to, type } = edge;
  if (type === 'dependsOn') return edge.checksRevision === true;
  // A Kustomization follows its source, and neither waits for its parent nor is waited for at the new revision.
  if (type === 'appliedBy') return !namesKustomization(from);
  if (type === 'healthCheck')
    return !namesKustomization(to) && appliersOf(graph, to).every((applier) => applier === from);
  return type === 'source';
}

/** The shortest way from one moment to another, or undefined where nothing orders them. */
export type Guarantee = (before: Moment, after: Moment) => Ordering[] | undefined;

export function wayThrough(orderings: readonly Ordering[]): Guarantee {
  const outgoing = groupBy(orderings, ({ before }) => before);
  return (before, after) => {
    const cameBy = new Map<Moment, Ordering | undefined>([[before, undefined]]);
    for (const moment of cameBy.keys())
      for (const ordering of outgoing.get(moment) ?? [])
        if (!cameBy.has(ordering.after)) cameBy.set(ordering.after, ordering);
    const way: Ordering[] = [];
    for (let ordering = cameBy.get(after); ordering; ordering = cameBy.get(ordering.before)) way.push(ordering);
    return cameBy.has(after) ? way.reverse() : undefined;
  };
}

export const guaranteeOn = (occasion: Occasion, graph: Graph, { orderings }: Moments): Guarantee =>
  wayThrough(
    orderings.filter((ordering) => !isSoft(ordering) && (occasion === 'install' || ordersUpdates(graph, ordering))),
  );
