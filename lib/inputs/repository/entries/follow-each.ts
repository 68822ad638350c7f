import { idOfObject } from '@/lib/kube/ref';
import { compareText } from '@/lib/base/collections';
import type { Entry } from './entry';
import { isWithin } from '../checkout/file-tree';
import type { Followed } from './follow';

/** Leaves out what only looked like a cluster: a shared base, or a folder that another cluster applies. */
export async function followEach(
  entries: readonly Entry[],
  follow: (entry: Entry) => Promise<Followed>,
): Promise<Followed[]> {
  const clusters = new Set<Followed>();
  for (const entry of entries.toSorted((a, b) => a.path.length - b.path.length)) {
    if (![...clusters].some((other) => isInside(entry, other))) clusters.add(await follow(entry));
  }
  for (const cluster of [...clusters].reverse()) {
    if ([...clusters].some((other) => other !== cluster && isPartOf(cluster, other))) clusters.delete(cluster);
  }
  return [...clusters].sort((a, b) => compareText(a.entry.path, b.entry.path));
}

const filesApplied = ({ outputs }: Followed): Set<string> =>
  new Set([...outputs.values()].flatMap(({ build }) => build?.objects.map(({ file }) => file) ?? []));

const appliesFrom = (cluster: Followed, folder: string) =>
  [...filesApplied(cluster)].some((file) => isWithin(file, folder));

const isInside = (entry: Entry, other: Followed) =>
  isWithin(entry.path, other.entry.path) && appliesFrom(other, entry.path);

function isPartOf({ entry, outputs }: Followed, whole: Followed): boolean {
  const applied = filesApplied(whole);
  if (entry.basis === 'instance') return false;
  if (entry.basis === 'declared') {
    // Clusters may share the file that defines their roots, each with a patch for its path.
    const again = whole.declared.get(idOfObject(entry.root.object));
    return again?.parent !== undefined && again.origin?.file === entry.root.origin?.file;
  }
  const own = outputs.get(idOfObject(entry.root.object))?.build?.objects;
  return own?.length ? own.every(({ file }) => applied.has(file)) : appliesFrom(whole, entry.path);
}
