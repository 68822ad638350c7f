import { posix } from 'node:path';
import { at, fields, records, text, texts } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, type NodeId, type Ref } from '@/lib/kube/ref';
import { isArtifactGenerator } from '../../../flux/kinds/artifact-generator';
import { isGitRepository } from '../../../flux/kinds/sources';
import { refOf } from '../../../kube/ref';
import type { Checkout } from '../checkout/checkout';
import { cleanPath, FileTree } from '../checkout/file-tree';
import { hasVariable, referenceIn } from '../flux-refs';
import { Unresolved } from '../output';
import { generateArtifact } from './generated-artifact';
import { withoutIgnored } from './source-ignore';

const MAX_NESTING = 10;

/** The objects that are known so far, and which of the sources among them are the checkout itself. */
export interface Declarations {
  find(id: NodeId): KubeObject | undefined;
  readonly home: readonly NodeId[];
}

/** Gives the artifact of each source that is at hand. */
export class Sources {
  private readonly made = new Map<string, FileTree>();

  constructor(
    private readonly checkout: Checkout,
    /** By `NAME` or `NAMESPACE/NAME`. */
    private readonly mapped: ReadonlyMap<string, Checkout>,
  ) {}

  /** Throws `Unresolved` for a source whose files are elsewhere. */
  artifactOf(ref: Ref, known: Declarations, depth = 0): FileTree {
    if (hasVariable(ref))
      throw new Unresolved('the name of its source holds a variable that is not known; set it with --var');
    if (depth > MAX_NESTING) throw new Unresolved(`${idOf(ref)} is made from itself`);
    const source = known.find(idOf(ref));
    const checkout = this.mapped.get(`${ref.namespace}/${ref.name}`) ?? this.mapped.get(ref.name);
    const other = (inner: Ref) => this.artifactOf(inner, known, depth + 1);
    if (checkout) return this.filtered(checkout, source, other);
    if (this.isHome(ref, source, known)) return this.filtered(this.checkout, source, other);
    const generator = source && known.find(idOf(referenceIn(source, at(source.spec, 'sourceRef'))));
    if (generator && isArtifactGenerator(refOf(generator))) return this.generated(generator, ref.name, other);
    const why = source ? 'is not this checkout' : 'is not declared in this checkout';
    throw new Unresolved(`its source ${idOf(ref)} ${why}; give its files with --source ${ref.name}=DIR`);
  }

  /** Another branch or tag of the same repository is not what is checked out. */
  private isHome(ref: Ref, source: KubeObject | undefined, { home, find }: Declarations): boolean {
    if (home.includes(idOf(ref))) return true;
    if (!source || !isGitRepository(ref)) return false;
    const declared = home.flatMap((id) => find(id) ?? []).filter((root) => addressOf(root));
    if (declared.length)
      return declared.some((root) => addressOf(root) === addressOf(source) && revisionOf(root) === revisionOf(source));
    return (
      this.checkout.remotes.map(repositoryOf).includes(addressOf(source)) &&
      ['main', 'master'].includes(revisionOf(source))
    );
  }

  private filtered(checkout: Checkout, source: KubeObject | undefined, other: (ref: Ref) => FileTree): FileTree {
    const { ignore, sparseCheckout, include } = fields(source?.spec);
    const artifact = this.once([checkout.tree.id, ignore, sparseCheckout], () =>
      withoutIgnored(checkout.tree, text(ignore), texts(sparseCheckout).map(cleanPath)),
    );
    if (!source || !records(include).length) return artifact;
    // An include is a copy operation, so the same code can do it.
    const includes = records(include).map((entry) => ({
      entry,
      ref: referenceIn(source, entry.repository, 'GitRepository'),
    }));
    const copy = includes.map(({ entry, ref }) => ({
      from: `@${ref.name}/${posix.join(cleanPath(text(entry.fromPath)), '**')}`,
      to: `@artifact/${cleanPath(text(entry.toPath) || ref.name)}/`,
    }));
    const parts = new Map(includes.map(({ ref }) => [ref.name, attempt(() => other(ref))])).set('.', artifact);
    return this.composed({ name: source.metadata.name, copy: [{ from: '@./**', to: '@artifact/' }, ...copy] }, parts);
  }

  private generated(generator: KubeObject, name: string, other: (ref: Ref) => FileTree): FileTree {
    const { artifacts, sources } = fields(generator.spec);
    const parts = records(sources).map(
      (entry) => [text(entry.alias), attempt(() => other(referenceIn(generator, entry)))] as const,
    );
    return this.composed(fields(records(artifacts).find((artifact) => artifact.name === name)), new Map(parts));
  }

  private composed(artifact: Record<string, unknown>, parts: ReadonlyMap<string, FileTree | string>): FileTree {
    const key = [...parts].map(([alias, part]) => [alias, typeof part === 'string' ? part : part.id]);
    return this.once([artifact, key], () =>
      generateArtifact(artifact, (alias) => {
        const part = parts.get(alias) ?? `its generator has no source with the alias ${alias}`;
        if (typeof part === 'string') throw new Unresolved(part);
        return part;
      }),
    );
  }

  private once(key: unknown, make: () => FileTree): FileTree {
    const written = JSON.stringify(key);
    const tree = this.made.get(written) ?? make();
    this.made.set(written, tree);
    return tree;
  }
}

/** The tree, or why it is not at hand. */
export function attempt(find: () => FileTree): FileTree | string {
  try {
    return find();
  } catch (error) {
    if (error instanceof Unresolved) return error.message;
    throw error;
  }
}

/** The same for the HTTPS and SSH addresses of a repository. */
const repositoryOf = (url: string) =>
  url
    .toLowerCase()
    .replace(/^([a-z+]+:\/\/)?([^/]*@)?/, '')
    .replace(/:(\d+\/)?/, '/')
    .replace(/(\.git)?\/?$/, '');

const addressOf = (source: KubeObject) => repositoryOf(text(at(source.spec, 'url')));

function revisionOf(source: KubeObject): string {
  const { commit, name, semver, tag, branch } = fields(at(source.spec, 'ref'));
  return text(commit ?? name ?? semver ?? tag ?? branch ?? 'master').replace(/^refs\/heads\//, '');
}
