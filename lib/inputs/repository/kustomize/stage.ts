import { posix } from 'node:path';
import { at, fields, list, text, texts, type Fields } from '@/lib/kube/fields';
import { withBuildOptions } from './build-options';
import { isWithin, type FileTree, type SourceFile } from '../checkout/file-tree';
import { documentsIn, kustomizationFilesIn, readKustomization, scan } from './kustomization-file';
import { lineOf } from '../checkout/locate';
import { absentPath, BuildFailure, openGap, Unresolved, type Gap } from '../output';
import { remoteGap } from './remote-gap';
import { REMOTE, rewriteEntries, rewriteEntry } from './references';

const BASES = ['resources', 'bases', 'components'];
const FILE_LISTS = ['crds', 'configurations'];
const ENTRY_LISTS = ['patches', 'patchesJson6902', 'replacements', 'configMapGenerator', 'secretGenerator'];
const PLUGIN_LISTS = ['generators', 'transformers', 'validators'];
const HELM_FIELDS = ['helmCharts', 'helmGlobals', 'helmChartInflationGenerator'];

const FETCHABLE = /^(git::)?(https?:\/\/|ssh:\/\/|[\w-]+@|github\.com[:/])/i;

/** The folder whose kustomization is being read, and its file. */
interface Place {
  readonly folder: string;
  readonly file?: SourceFile;
}

/**
 * All that one build may read. kustomize is given only these files, and kustomizations written anew in which every
 * reference has been checked to be one of them: so it has no URL to fetch, no plugin to run and no path to follow out.
 */
export class Stage {
  readonly files = new Map<string, SourceFile>();
  readonly kustomizations = new Map<string, Fields>();
  /** The kustomization files as they are written, which kustomize is not given. */
  readonly indexes: SourceFile[] = [];
  readonly gaps: Gap[] = [];
  /** What Flux would list, where the path has no kustomization file. */
  readonly scanned?: readonly string[];
  fetches = false;

  constructor(
    private readonly tree: FileTree,
    readonly top: string,
    options: Fields,
    private readonly remoteBases: boolean,
  ) {
    const unseen = tree.whyUnseen(top);
    if (!tree.isFolder(top)) throw unseen ? new Unresolved(unseen) : new BuildFailure(absentPath(tree, top));
    const file = this.kustomizationFile(top);
    if (!file) this.scanned = scan(tree, top).map((path) => posix.relative(top, path));
    if (!file && unseen) this.gaps.push(openGap(unseen));
    const written = file ? readKustomization(file, true) : { resources: this.scanned?.map((path) => `./${path}`) };
    const components = texts(options.components).filter(
      (path) => !options.ignoreMissingComponents || tree.isFolder(posix.join(top, path, '.')),
    );
    this.add({ folder: top, file }, withBuildOptions(written, { ...options, components }));
  }

  private kustomizationFile(folder: string): SourceFile | undefined {
    const [file, second] = kustomizationFilesIn(this.tree, folder);
    if (second)
      throw new BuildFailure({
        reason: `${folder} has more than one kustomization file`,
        location: { file: second.name, line: 1 },
      });
    return file;
  }

  private add(place: Place, written: Fields): void {
    const checked: Record<string, unknown> = { ...written };
    this.kustomizations.set(place.folder, checked);
    if (place.file) this.indexes.push(place.file);
    const file = (reference: string) => this.file(place, reference);
    const each = (names: string[], rewrite: (value: unknown) => unknown) => {
      for (const name of names) {
        if (written[name] == null) continue;
        if (!Array.isArray(written[name])) throw this.failure(place, name, `its ${name} is not a list`);
        checked[name] = rewrite(written[name]);
      }
    };
    const strings = (value: unknown) => list(value).flatMap((item) => (item == null ? [] : String(item)));
    each(BASES, (value) => strings(value).flatMap((reference) => this.base(place, reference) ?? []));
    each(FILE_LISTS, (value) => strings(value).flatMap((reference) => file(reference) ?? []));
    each(ENTRY_LISTS, (value) => rewriteEntries(value, file));
    each(PLUGIN_LISTS, (value) => strings(value).flatMap((entry) => this.plugins(place, entry)));
    each(['patchesStrategicMerge'], (value) =>
      strings(value).flatMap(
        (entry) => inlineDocuments(place, entry)?.map((patch) => JSON.stringify(patch)) ?? file(entry) ?? [],
      ),
    );
    checked.openapi = rewriteEntry(written.openapi, file);
    if (HELM_FIELDS.some((name) => list(written[name]).length))
      this.skip(place, 'inflates a Helm chart, which needs a plugin');
    for (const name of HELM_FIELDS) delete checked[name];
    // What is left may be empty, which kustomize refuses unless something is asked of it.
    if (this.gaps.length) checked.buildMetadata ??= ['originAnnotations'];
  }

  private base(place: Place, reference: string): string | undefined {
    if (this.remoteBases && FETCHABLE.test(reference)) {
      this.fetches = true;
      return reference;
    }
    const path = this.resolve(place, reference);
    if (path === undefined) return undefined;
    if (!this.tree.isFolder(path)) this.keep(path);
    else if (!this.kustomizations.has(path)) {
      const file = this.kustomizationFile(path);
      if (!file && this.tree.whyUnseen(path))
        return this.skip(place, `names ${reference}, but ${this.tree.whyUnseen(path)}`);
      if (!file) throw this.failure(place, reference, `the folder ${reference} has no kustomization file`);
      this.add({ folder: path, file }, readKustomization(file, false));
    }
    return relativeTo(place, path);
  }

  private file(place: Place, reference: string): string | undefined {
    const path = this.resolve(place, reference);
    if (path === undefined) return undefined;
    if (this.tree.isFolder(path)) throw this.failure(place, reference, `${reference} is a folder, not a file`);
    this.keep(path);
    return relativeTo(place, path);
  }

  /** Built-in transformers and generators, written inline with their files checked. Any other is left out. */
  private plugins(place: Place, entry: string): string[] {
    return (inlineDocuments(place, entry) ?? this.pluginsAt(place, entry)).flatMap((plugin) => {
      const { apiVersion, kind } = fields(plugin);
      if (apiVersion !== 'builtin' || text(kind).startsWith('Helm'))
        return this.skip(place, `uses the plugin ${text(kind)}, which is never run`) ?? [];
      const checked = rewriteEntry(plugin, (reference) => this.file(place, reference));
      return checked ? JSON.stringify(checked) : [];
    });
  }

  private pluginsAt(place: Place, reference: string, nested = false): unknown[] {
    const path = this.resolve(place, reference);
    if (path === undefined) return [];
    const file = this.tree.files.get(path);
    if (file) return documentsIn(file);
    const index = nested ? undefined : this.kustomizationFile(path);
    const written = index && readKustomization(index, true);
    if (!written || Object.keys(written).some((key) => !['apiVersion', 'kind', 'resources'].includes(key)))
      return this.skip(place, `builds its plugins' settings from ${reference}`) ?? [];
    return texts(at(written, 'resources')).flatMap((inner) =>
      this.pluginsAt({ folder: path, file: index }, inner, true),
    );
  }

  /** The path in the tree that a reference names, or nothing when it leads elsewhere. */
  private resolve(place: Place, reference: string): string | undefined {
    if (REMOTE.test(reference)) {
      this.gaps.push(remoteGap(reference, this.remoteBases));
      return undefined;
    }
    const path = posix.join(place.folder, reference, '.');
    if (posix.isAbsolute(reference) || isWithin(path, '..'))
      return this.skip(place, `names ${reference}, which is outside the source`);
    const unseen = this.tree.unseen.get(path);
    if (this.tree.isFolder(path) || (this.tree.files.has(path) && !unseen)) return path;
    const why = this.tree.whyUnseen(path);
    if (why) return this.skip(place, `names ${reference}, but ${why}`);
    throw this.failure(place, reference, `${reference} ${this.tree.whyAbsent(path)}`);
  }

  private keep(path: string): void {
    const file = this.tree.files.get(path);
    if (file) this.files.set(path, file);
  }

  private skip(place: Place, what: string): undefined {
    this.gaps.push(openGap(`${place.file?.name ?? 'its spec'} ${what}`));
  }

  private failure({ file }: Place, words: string, reason: string): BuildFailure {
    const line = file && lineOf(file, words);
    // What the top file does not mention came from the Flux Kustomization's spec.
    return new BuildFailure(
      file && line ? { reason: `in ${file.name}, ${reason}`, location: { file: file.name, line } } : { reason },
    );
  }
}

/** The leading dot keeps kustomize from taking a folder such as `github.com/org` for an address. */
const relativeTo = (place: Place, path: string) => `./${posix.relative(`/${place.folder}`, `/${path}`)}`;

function inlineDocuments(place: Place, entry: string): unknown[] | undefined {
  if (!/\n|^\s*\{/.test(entry)) return undefined;
  return documentsIn({ name: place.file?.name ?? 'spec', read: () => Buffer.from(entry) }).map(fields);
}
