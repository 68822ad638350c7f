import { posix } from 'node:path';
import { isFluxKind } from '@/lib/flux/kinds';
import { at, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { idOfObject, refOf } from '@/lib/kube/ref';
import { isFluxInstance } from '../../../flux/kinds/flux-operator';
import { isKustomization } from '../../../flux/kinds/kustomization';
import { isGitRepository } from '../../../flux/kinds/sources';
import { cleanPath, type FileTree, isWithin, type SourceFile } from '../checkout/file-tree';
import { fluxDocumentsIn } from '../checkout/locate';
import { inNamespace, pathOf, sourceOf } from '../flux-refs';
import { kustomizationFilesIn } from '../kustomize/kustomization-file';
import type { Rendered } from '../output';
import { type Entry, FLUX_SYSTEM, madeEntry } from './entry';

/** An object as a file has it, which may be only a patch. */
interface Written extends Rendered {
  readonly path: string;
}

/** Finds where clusters may start, without building anything. Some of these may prove to be parts of others. */
export class EntryFinder {
  private readonly written: Written[] = [];
  private readonly instances: Entry[] = [];
  readonly kustomizations: readonly Written[];

  constructor(private readonly tree: FileTree) {
    for (const [path, file] of tree.filesUnder('.')) {
      if (/\.ya?ml$/.test(path)) for (const { value } of fluxDocumentsIn(file)) this.note(value, path, file);
    }
    this.kustomizations = this.written.filter(({ object }) => isKustomization(refOf(object)) && sourceOf(object).name);
  }

  /** The entry at a path that was asked for. */
  at(path: string): Entry {
    const roots = this.selfHolding().filter(({ object }) => pathOf(object) === path);
    const root = roots.find((candidate) => this.isSurelyRoot(candidate)) ?? (path === '.' ? undefined : roots[0]);
    return root ? this.declared(root) : (this.instances.find((entry) => entry.path === path) ?? madeEntry(path));
  }

  /** The likeliest kind of entry that the checkout has. */
  all(): Entry[] {
    const roots = this.selfHolding();
    const named = [
      ...roots.filter((root) => this.isSurelyRoot(root)).map(({ object }) => pathOf(object)),
      ...this.instances.map(({ path }) => path),
    ];
    const usual = this.clusterFolders().filter((folder) => !named.some((path) => isWithin(path, folder)));
    const others = roots.map(({ object }) => pathOf(object)).filter((path) => path !== '.');
    const paths = [[...named, ...usual], this.outermostFolders(), others].find((found) => found.length) ?? [];
    return [...new Set(paths)].sort().map((path) => this.at(path));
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
    const synced = cleanPath(text(at(spec, 'sync', 'path')));
    if (at(spec, 'sync', 'url') && this.tree.isFolder(synced))
      this.instances.push(madeEntry(synced, { spec, origin, namespace: object?.metadata.namespace ?? FLUX_SYSTEM }));
  }

  private selfHolding = () => this.kustomizations.filter(({ object, path }) => isWithin(path, pathOf(object)));

  /** Any Kustomization of another repository's top folder seems to hold itself, and so may one that an app keeps beside it. */
  private isSurelyRoot(root: Written): boolean {
    if (pathOf(root.object) === '.' && !isGitRepository(sourceOf(root.object))) return false;
    if (root.object.metadata.name === FLUX_SYSTEM || posix.basename(root.path) === 'gotk-sync.yaml') return true;
    const source = this.sourceNear(root);
    return (
      source !== undefined &&
      isWithin(source.path, pathOf(root.object)) &&
      (pathOf(root.object) !== '.' || source.object.metadata.name === FLUX_SYSTEM)
    );
  }

  private sourceNear(root: Written): Written | undefined {
    const { kind, name } = sourceOf(root.object);
    const named = this.written.filter(
      ({ object }) => object.kind === kind && object.metadata.name === name && at(object.spec, 'url'),
    );
    return (
      named.find(({ path }) => path === root.path) ?? named.find(({ path }) => isWithin(path, pathOf(root.object)))
    );
  }

  private declared(root: Written): Entry {
    const path = pathOf(root.object);
    const { kind, name, namespace } = sourceOf(root.object);
    const assumed = { object: { ...madeEntry(path).source.object, kind, metadata: { name, namespace } } };
    return { path, basis: 'declared', root, source: this.sourceNear(root) ?? assumed };
  }

  /** `clusters/NAME`, or its subfolders where they repeat one another's objects, as `clusters/prod/{eu,us}` do. */
  private clusterFolders(): string[] {
    const subfolders = (folder: string) => this.tree.children(folder).filter((path) => this.tree.isFolder(path));
    const hasIndex = (folder: string) => kustomizationFilesIn(this.tree, folder).length > 0;
    const idsIn = (folder: string) =>
      this.written.filter(({ path }) => isWithin(path, folder)).map(({ object }) => idOfObject(object));
    const split = (folder: string): string[] => {
      if (hasIndex(folder)) return [folder];
      const ids = subfolders(folder).flatMap((path) => [...new Set(idsIn(path))]);
      if (new Set(ids).size < ids.length) return subfolders(folder).flatMap(split);
      return idsIn(folder).length ? [folder] : subfolders(folder).filter(hasIndex);
    };
    return this.tree
      .folderPaths()
      .filter(
        (path) =>
          /^([^/.][^/]*\/)?clusters$/.test(path) && !this.kustomizations.some(({ object }) => pathOf(object) === path),
      )
      .flatMap(subfolders)
      .flatMap(split);
  }

  /** The one folder whose Kustomizations no other Kustomization's path takes in, or the top of a checkout with only releases. */
  private outermostFolders(): string[] {
    if (!this.kustomizations.length) return this.written.length ? ['.'] : [];
    const reached = (path: string, self: KubeObject) =>
      this.kustomizations.some(
        ({ object }) => object !== self && pathOf(object) !== '.' && isWithin(path, pathOf(object)),
      );
    const [first, ...rest] = this.kustomizations
      .filter(({ object, path }) => !reached(path, object))
      .map(({ path }) => posix.dirname(path))
      .sort((a, b) => a.length - b.length);
    return first !== undefined && rest.every((folder) => isWithin(folder, first)) ? [first] : [];
  }
}
