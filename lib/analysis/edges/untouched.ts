import { controllerNameOf } from '../../flux/controller';
import { core, hasHealth, isKind } from '../../kube/group-kind';
import type { Graph } from '../graph/graph';
import { fluxMinor } from '../index/flux-version';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';

/** A change to one of these matters only to itself, to what applies it and to what has an edge to it. */
const hasLocalEffect = ({ flux, target, object }: IndexedObject) =>
  !!flux || hasHealth(target) ? !controllerNameOf(object) : isKind(target, core('Event'));

/**
 * Most of a large cluster is Ready and has no part in a change, so its edges are as they were. This tells which objects
 * those are, and gives undefined when the change may reach any.
 */
export function untouchedSince(cluster: IndexedCluster, last: Graph): ((entry: FluxEntry) => boolean) | undefined {
  const { index, ownership, repository } = cluster;
  const changed = index.catalogue.changed?.flatMap((place) => index.catalogue.entries[place] ?? []);
  const isSameCluster =
    changed?.every(
      (indexed) => hasLocalEffect(indexed) && hasLocalEffect(last.index.get(indexed.target.id) ?? indexed),
    ) &&
    index.coverage === last.index.coverage &&
    repository === last.repository &&
    ownership.owners.tables === last.ownership.owners.tables &&
    fluxMinor(index) === fluxMinor(last.index);
  if (!changed || !isSameCluster) return undefined;

  const touched = new Set(
    changed.flatMap(({ target: { id } }) => [
      id,
      ...ownership.ownersOf({ id, owner: ownership.ownerOf(id) }).map((owner) => owner.id),
      ...(last.find(id)?.incoming.map(({ from }) => from.id) ?? []),
    ]),
  );
  // What it selects by label, or lacks, has no edge to tell of a change.
  return ({ id, flux, progress, offered }) =>
    progress?.phase === 'ready' &&
    !progress.atWork &&
    offered !== undefined &&
    !flux.spec.inputsFrom &&
    !touched.has(id);
}
