import { groupBy } from '@/lib/base/collections';
import { isKustomization } from '@/lib/flux/kinds/kustomization';
import { isGitRepository } from '@/lib/flux/kinds/sources';
import { parseId } from '@/lib/flux/parse-id';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId, type Ref, refOf } from '@/lib/kube/ref';
import { hasVariable, isPushed, pathOf, sourceOf } from '../flux-refs';
import { isNamedAfter } from '../sources/addresses';
import { type ArtifactFolder, bestFolders, holdersOf, foldersDownTo, prefixOf } from '../sources/artifact-folder';
import type { Home } from '../sources/sources';
import type { Entry } from './entry';
import type { Declared, Survey } from './follow';

const TOP: ArtifactFolder = { folder: '.', found: 0, sought: 0 };

/** The top of a source is in every folder, and a path with a variable in none. */
const literalPaths = (kustomizations: readonly KubeObject[]): string[] =>
  [...new Set(kustomizations.map(pathOf))].filter((path) => path !== '.' && !hasVariable(path));

/** The sources that are this checkout or a folder of it, as far as is known of the cluster so far. */
export function homeSources(entry: Entry, declared: ReadonlyMap<NodeId, Declared>, survey: Survey): Map<NodeId, Home> {
  const { checkout, kustomizations: written } = survey;
  const { tree } = checkout;
  const rootId = idOfObject(entry.root.object);
  const roots = [entry.root, declared.get(rootId) ?? entry.root].map(({ object }) => object);
  const others = [...declared].filter(([id, { object }]) => id !== rootId && isKustomization(refOf(object)));
  const users = groupBy(others, ([, { object }]) => idOf(sourceOf(object)));
  const usersOf = (source: Ref) => (users.get(idOf(source)) ?? []).map(([, user]) => user);
  const homes = new Map<NodeId, Home>();
  const settle = (source: Ref, place: ArtifactFolder, isRoot: boolean) =>
    homes.set(idOf(source), { ...place, isRoot, isInferred: isPushed(source) });

  /** It holds the entry. The files not yet reached have a say too, since the first paths may exist in two places. */
  const aroundEntry = (source: Ref): ArtifactFolder | undefined => {
    const namesakes = written.filter((object) => isPushed(sourceOf(object)) && sourceOf(object).name === source.name);
    const paths = literalPaths([...usersOf(source).map(({ object }) => object), ...namesakes]);
    return bestFolders(tree, paths, foldersDownTo(entry.path))[0];
  };

  for (const root of roots) {
    const source = sourceOf(root);
    const isStated = root !== entry.root.object || entry.basis !== 'assumed';
    const folder = isStated ? prefixOf(entry.path, pathOf(root)) : undefined;
    if (!isPushed(source)) settle(source, TOP, true);
    else settle(source, folder ? { ...TOP, folder } : (aroundEntry(source) ?? TOP), true);
  }

  const rootSources = roots.flatMap((root) => declared.get(idOf(sourceOf(root)))?.object ?? []);
  for (const source of [...users.keys()].map(parseId)) {
    if (homes.has(idOf(source)) || hasVariable(source)) continue;
    const children = usersOf(source).filter(({ parent }) => parent === rootId);
    // Where no root is declared, the source of the entry's own Kustomizations may be the one that it syncs.
    const mayBeRoot = entry.basis === 'assumed' && children.length > 0;
    const paths = literalPaths((mayBeRoot ? children : usersOf(source)).map((user) => user.object));
    const isMost = (place?: ArtifactFolder) => place && 2 * place.found >= place.sought;
    if (isGitRepository(source)) {
      const [place] = mayBeRoot ? bestFolders(tree, paths, ['.']) : [];
      if (place && isMost(place)) settle(source, place, true);
    } else if (isPushed(source)) {
      const around = mayBeRoot ? aroundEntry(source) : undefined;
      const isUndeclared = !declared.has(idOf(source));
      if (mayBeRoot && around && isMost(bestFolders(tree, paths, [around.folder])[0])) settle(source, around, true);
      else if (mayBeRoot && isUndeclared && source.name === entry.source.object.metadata.name)
        settle(source, around ?? TOP, true);
      else {
        const [place, rival] = bestFolders(
          tree,
          paths,
          paths.flatMap((path) => holdersOf(tree, path)),
        );
        // One short path, such as ./deploy, is in many a stranger's artifact too.
        const isTelling = (place?.found ?? 0) > 1 || paths.some((path) => path.includes('/'));
        const isOurs = isTelling || isNamedAfter(declared.get(idOf(source))?.object, rootSources, checkout);
        if (place && !rival && isMost(place) && isOurs) settle(source, place, false);
      }
    }
  }
  return homes;
}
