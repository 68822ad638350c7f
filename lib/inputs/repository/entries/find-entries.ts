import { posix } from 'node:path';
import { isFluxKind } from '@/lib/flux/kinds';
import { at, text } from '@/lib/kube/fields';
import { isKubeObject } from '@/lib/kube/object';
import { idOfObject, type Ref, refOf } from '@/lib/kube/ref';
import { isFluxInstance } from '../../../flux/kinds/flux-operator';
import { isKustomization } from '../../../flux/kinds/kustomization';
import { isGitRepository } from '../../../flux/kinds/sources';
import { cleanPath, type FileTree, isWithin, type SourceFile } from '../checkout/file-tree';
import { fluxDocumentsIn } from '../checkout/locate';
import { inNamespace, isPushed, pathOf, sourceOf } from '../flux-refs';
import { kustomizationFilesIn } from '../kustomize/kustomization-file';
import type { Rendered } from '../output';
import { holdersOf, foldersDownTo, prefixOf } from '../sources/artifact-folder';
import { type Entry, FLUX_SYSTEM, madeEntry } from './entry';

const SYNC_FILE = `${FLUX_SYSTEM}/gotk-sync.yaml`;

/** An object as a file has it, which may be only a patch. */
interface Written extends Rendered {
  readonly path: string;
}

/** A Kustomization that takes in the file which defines it, and the folder that its path means. */
interface SelfHolding extends Written {
  readonly folder: string;
}

/** Finds where clusters may start, without building anything. Some of these may prove to be parts of others. */
export class EntryFinder {
  private readonly written: Written[] = [];
  private readonly syncs: { readonly entry: Entry; readonly file: string }[] = [];
  private readonly instances: readonly Entry[];
  private readonly roots: readonly SelfHolding[];
  readonly kustomizations: readonly Written[];

  constructor(
    private readonly tree: FileTree,
    /** The folder of the checkout that `--source` gives for a source. */
    private readonly givenFolder: (source: Ref) => string | undefined,
  ) {
    for (const [path, file] of tree.filesUnder('.')) {
      if (/\.ya?ml$/.test(path)) for (const { value } of fluxDocumentsIn(file)) this.note(value, path, file);
    }
    this.kustomizations = this.written.filter(({ object }) => isKustomization(refOf(object)) && sourceOf(object).name);
    this.roots = this.kustomizations.flatMap((root) => {
      const folder = this.folderAround(root, root.path);
      return folder ? { ...root, folder } : [];
    });
    this.instances = this.syncs.flatMap(({ entry, file }) =>
      this.foldersSynced(entry, file).map((path) => ({ ...entry, path })),
    );
  }

  /** The entry at a path that was asked for. */
  at(path: string): Entry {
    const roots = this.roots.filter(({ folder }) => folder === path);
    const root = roots.find((candidate) => this.isSurelyRoot(candidate)) ?? (path === '.' ? undefined : roots[0]);
    return root ? this.declared(root) : (this.instances.find((entry) => entry.path === path) ?? madeEntry(path));
  }

  /** The kinds of entry that the checkout has, the likeliest first. A later kind is for when none before it can be read. */
  *candidates(): Generator<Entry[]> {
    const named = [
      ...this.roots.filter((root) => this.isSurelyRoot(root)).map(({ folder }) => folder),
      ...this.instances.map(({ path }) => path),
    ];
    const unnamed = (folders: string[]) => folders.filter((folder) => !named.some((path) => isWithin(path, folder)));
    const usual = unnamed(this.clusterFolders(/^([^/.][^/]*\/)?clusters$/));
    const kinds = [
      () => [...named, ...usual, ...this.hubs([...named, ...usual], usual)],
      () => unnamed(this.clusterFolders(/^([^/.][^/]*\/){2,}clusters$/)),
      () => this.outermostFolders(),
      () => this.roots.map(({ folder }) => folder).filter((folder) => folder !== '.'),
    ];
    for (const find of kinds) {
      const paths = [...new Set(find())].sort();
      if (paths.length) yield paths.map((path) => this.at(path));
    }
  }

  private note(value: unknown, path: string, file: SourceFile): void {
    const object =
      isKubeObject(value) && isFluxKind(refOf(value))
        ? inNamespace(value, value.metadata.namespace || FLUX_SYSTEM)
        : undefined;
    const origin = object && { file, written: object };
    if (object) this.written.push({ object, origin, path });
    // The flux-instance chart takes a FluxInstance's spec as its `instance` value.
    const spec =
      object && isFluxInstance(refOf(object))
        ? object.spec
        : at(object ? at(object.spec, 'values') : value, 'instance');
    if (!at(spec, 'sync', 'url')) return;
    const namespace = object?.metadata.namespace ?? FLUX_SYSTEM;
    this.syncs.push({
      entry: madeEntry(cleanPath(text(at(spec, 'sync', 'path'))), { spec, origin, namespace }),
      file: path,
    });
  }

  /** The folder that a Kustomization's path means, if that takes in this file. */
  private folderAround({ object }: Rendered, file: string): string | undefined {
    const [source, path] = [sourceOf(object), pathOf(object)];
    const given = this.givenFolder(source);
    if (!given && isPushed(source) && path !== '.')
      return foldersDownTo(posix.dirname(file)).find((folder) => prefixOf(folder, path));
    const folder = posix.join(given ?? '.', path);
    return isWithin(file, folder) ? folder : undefined;
  }

  /** Where the path that a FluxInstance syncs is in the checkout. */
  private foldersSynced({ root, path }: Entry, file: string): string[] {
    const source = sourceOf(root.object);
    const given = this.givenFolder(source);
    if (given || !isPushed(source)) return [posix.join(given ?? '.', path)].filter(this.tree.isFolder);
    // The top of an image may be any folder, so only the FluxInstance's own place can tell.
    if (path === '.') return this.clusterFolders(/(^|\/)clusters$/).filter((folder) => isWithin(file, folder));
    const around = this.folderAround(root, file);
    if (around) return [around];
    const folders = holdersOf(this.tree, path).map((holder) => posix.join(holder, path));
    const withFlux = folders.filter((folder) => this.idsIn(folder).length);
    return (withFlux.length ? withFlux : folders).sort((a, b) => a.length - b.length).slice(0, 1);
  }

  /** Any Kustomization of another repository's top folder seems to hold itself, and so may one that an app keeps beside it. */
  private isSurelyRoot(root: SelfHolding): boolean {
    if (root.folder === '.' && !isGitRepository(sourceOf(root.object))) return false;
    if (root.object.metadata.name === FLUX_SYSTEM || posix.basename(root.path) === 'gotk-sync.yaml') return true;
    const source = this.sourceNear(root);
    return (
      source !== undefined &&
      isWithin(source.path, root.folder) &&
      (root.folder !== '.' || source.object.metadata.name === FLUX_SYSTEM)
    );
  }

  private sourceNear(root: SelfHolding): Written | undefined {
    const { kind, name } = sourceOf(root.object);
    const named = this.written.filter(
      ({ object }) => object.kind === kind && object.metadata.name === name && at(object.spec, 'url'),
    );
    return named.find(({ path }) => path === root.path) ?? named.find(({ path }) => isWithin(path, root.folder));
  }

  private declared(root: SelfHolding): Entry {
    const { kind, name, namespace } = sourceOf(root.object);
    const assumed = { object: { ...madeEntry(root.folder).source.object, kind, metadata: { name, namespace } } };
    return { path: root.folder, basis: 'declared', root, source: this.sourceNear(root) ?? assumed };
  }

  private idsIn = (folder: string) =>
    this.written.filter(({ path }) => isWithin(path, folder)).map(({ object }) => idOfObject(object));

  /** `clusters/NAME`, or its subfolders where they repeat one another's objects, as `clusters/prod/{eu,us}` do. */
  private clusterFolders(parents: RegExp): string[] {
    const subfolders = (folder: string) => this.tree.children(folder).filter((path) => this.tree.isFolder(path));
    const hasIndex = (folder: string) => kustomizationFilesIn(this.tree, folder).length > 0;
    const split = (folder: string): string[] => {
      if (hasIndex(folder) || this.tree.files.has(`${folder}/${SYNC_FILE}`)) return [folder];
      const ids = subfolders(folder).flatMap((path) => [...new Set(this.idsIn(path))]);
      if (new Set(ids).size < ids.length) return subfolders(folder).flatMap(split);
      // A base beside its overlays may hold all the objects, and they only patches.
      const indexed = subfolders(folder).filter(hasIndex);
      const isOverlaid =
        indexed.some((path) => posix.basename(path) === 'base') &&
        !this.written.some(({ path }) => posix.dirname(path) === folder);
      return this.idsIn(folder).length && !isOverlaid ? [folder] : indexed;
    };
    return this.tree
      .folderPaths()
      .filter((path) => parents.test(path) && !this.kustomizations.some(({ object }) => pathOf(object) === path))
      .flatMap(subfolders)
      .flatMap(split);
  }

  /** Folders outside the other entries that `flux bootstrap` is to be run on, or that apply parts of a `clusters/NAME`. */
  private hubs(entries: readonly string[], spokes: readonly string[]): string[] {
    const bootstrapped = [...this.tree.files.keys()]
      .filter((file) => `/${file}`.endsWith(`/${SYNC_FILE}`) && !this.kustomizations.some(({ path }) => path === file))
      .map((file) => posix.dirname(posix.dirname(file)));
    const appliesSpoke = ({ object }: Written) =>
      spokes.some(
        (spoke) => isWithin(pathOf(object), spoke) && (pathOf(object) !== spoke || at(object.spec, 'kubeConfig')),
      );
    const applying = this.unreached(this.kustomizations.filter(appliesSpoke)).map(({ path }) => posix.dirname(path));
    const folders = [...new Set([...bootstrapped, ...applying])].filter(
      (folder) => !entries.some((entry) => isWithin(folder, entry) || isWithin(entry, folder)),
    );
    return folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
  }

  /** Those that no other Kustomization's path takes in. */
  private unreached(kustomizations: readonly Written[]): Written[] {
    return kustomizations.filter(
      (each) =>
        !this.kustomizations.some(
          (other) => other !== each && pathOf(other.object) !== '.' && this.folderAround(other, each.path),
        ),
    );
  }

  /** The one folder whose Kustomizations no other Kustomization's path takes in, or the top of a checkout with only releases. */
  private outermostFolders(): string[] {
    if (!this.kustomizations.length) return this.written.length ? ['.'] : [];
    const [first, ...rest] = this.unreached(this.kustomizations)
      .map(({ path }) => posix.dirname(path))
      .sort((a, b) => a.length - b.length);
    return first !== undefined && rest.every((folder) => isWithin(folder, first)) ? [first] : [];
  }
}
