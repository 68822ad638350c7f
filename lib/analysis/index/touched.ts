import { controllerNameOf } from '../../flux/controller';
import { core, hasHealth, isKind } from '../../kube/group-kind';
import type { ResolvedGraph, ResolvedNode } from '../graph/graph';
import { ClusterIndex } from './cluster-index';
import type { IndexedObject } from './indexed-object';

/** By the position of each Flux object: 1 where a change may have altered its entry or its edges, 0 where not. */
export type Touched = Readonly<Uint8Array>;

/** A change to one of these matters only to itself, to what applies it and to what has an edge to it. */
const hasLocalEffect = ({ flux, target, object }: IndexedObject) =>
  flux || hasHealth(target) ? !controllerNameOf(object) : isKind(target, core('Event'));

/** Most of a large cluster has no part in a change. Undefined where the change may reach any object. */
export function touchedSince(index: ClusterIndex, last: ResolvedGraph): Touched | undefined {
  const { changed, entries } = index.catalogue;
  const before = last.index.catalogue.entries;
  const isLocal = changed?.every((place) =>
    [entries[place], before[place]].every((each) => each && hasLocalEffect(each)),
  );
  if (!changed || !isLocal || index.coverage !== last.index.coverage) return undefined;

  // A write past its end, for a node that is no Flux object, does nothing.
  const touched = new Uint8Array(last.fluxNodes.length);
  const touch = (node: ResolvedNode | undefined) => {
    if (!node) return;
    touched[node.position] = 1;
    for (const { from } of node.incoming) touched[from.position] = 1;
  };
  for (const place of changed) {
    const id = entries[place]?.target.id ?? '';
    touch(last.find(id));
    for (const owner of last.ownership.ownersOf({ id, owner: last.ownership.ownerOf(id) })) touched[owner.position] = 1;
  }
  // Where a run stands depends on memory and on Events too.
  for (const node of last.fluxNodes) if (node.progress?.atWork) touch(node);
  return touched;
}
