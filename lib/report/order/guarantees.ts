import type { NodeId } from '../../kube/ref';
import type { Graph } from '../chains';
import { groupBy } from '../../base/collections';
import { appliersOf, type Link, type Moment, type Moments } from './moments';

export type Occasion = 'install' | 'update';

export const isKustomization = (id: NodeId): boolean => id.startsWith('Kustomization/');

/** Whether a link still orders things when one commit changes both ends, which are Ready on the commit before. */
function ordersUpdates(graph: Graph, { edge }: Link): boolean {
  if (!edge) return true;
  const { from, to, type } = edge;
  if (type === 'dependsOn') return edge.checksRevision === true;
  // A Kustomization follows its source, and neither waits for its parent nor is waited for at the new revision.
  if (type === 'appliedBy') return !isKustomization(from);
  if (type === 'healthCheck') return !isKustomization(to) && appliersOf(graph, to).every((applier) => applier === from);
  return type === 'source';
}

/** The shortest way from one moment to another, or undefined where nothing orders them. */
export type Guarantee = (before: Moment, after: Moment) => Link[] | undefined;

export function wayThrough(links: readonly Link[]): Guarantee {
  const outgoing = groupBy(links, ({ before }) => before);
  return (before, after) => {
    const cameBy = new Map<Moment, Link | undefined>([[before, undefined]]);
    for (const moment of cameBy.keys())
      for (const link of outgoing.get(moment) ?? []) if (!cameBy.has(link.after)) cameBy.set(link.after, link);
    const way: Link[] = [];
    for (let link = cameBy.get(after); link; link = cameBy.get(link.before)) way.push(link);
    return cameBy.has(after) ? way.reverse() : undefined;
  };
}

export const guaranteeOn = (occasion: Occasion, graph: Graph, { links }: Moments): Guarantee =>
  wayThrough(links.filter((link) => !link.soft && (occasion === 'install' || ordersUpdates(graph, link))));
