import { createHash } from 'node:crypto';
import { lazy } from '@/lib/base/collections';
import { UserError } from '@/lib/common/user-error';
import { type Checkout, markSubmodules, MAX_FILES, SYMBOLIC_LINK } from './checkout';
import { FileTree, type SourceFile } from './file-tree';
import { findProgram } from './find-program';
import { git, gitList } from './git';

const MANIFEST = /\.ya?ml$/;

export interface Base {
  readonly commit: string;
  readonly checkout: Checkout;
}

/** What the work tree is compared with, read from Git's objects. Neither the work tree nor the index is touched. */
export function readBase(head: Checkout, ref: string): Base {
  const named = commitOf(head.directory, ref);
  const line = (...args: string[]) => git(head.directory, args)?.toString().trim();
  // What the base has gained since the branch left it is no part of the change. A shallow clone may not show that point.
  const fork = line('merge-base', named, 'HEAD') ?? named;
  const atFork = readCommit(head, fork);
  // A checkout of an earlier commit has no change of its own, so it is compared as it stands.
  const isOnlyBehind = fork !== named && fork === line('rev-parse', 'HEAD') && hasSameFiles(atFork.tree, head.tree);
  return isOnlyBehind ? { commit: named, checkout: readCommit(head, named) } : { commit: fork, checkout: atFork };
}

function commitOf(directory: string, ref: string): string {
  if (!findProgram('git')) throw new UserError('--base needs Git, which is not on PATH.');
  if (!git(directory, ['rev-parse', '--git-dir']))
    throw new UserError(`--base needs a Git repository, and Git cannot read one at ${directory}.`);
  const resolve = (name: string) =>
    git(directory, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`])
      ?.toString()
      .trim();
  const commit = resolve(ref);
  if (commit && /^[0-9a-f]+$/.test(commit)) return commit;
  throw new UserError(
    `--base ${ref} names no commit in ${directory}.`,
    resolve(`origin/${ref}`)
      ? `Did you mean origin/${ref}?`
      : 'A clone for CI may hold only one commit. Fetch the base first.',
  );
}

const hasSameFiles = (a: FileTree, b: FileTree) =>
  a.files.size === b.files.size && [...a.files].every(([path, file]) => b.files.get(path)?.read().equals(file.read()));

function isBlob(file: SourceFile, id: string): boolean {
  const content = file.read();
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === id;
}

/** A manifest that has not changed is the very file of the work tree, so nothing is worked out from it twice. */
function readCommit({ directory, remotes, tree: work }: Checkout, commit: string): Checkout {
  const entries = gitList(directory, 'ls-tree', '-r', '-z', commit);
  if (entries.length > MAX_FILES) throw new UserError(`The base holds more than the limit of ${MAX_FILES} files.`);
  const tree = new FileTree();
  const changed: string[] = [];
  const manifests = lazy(() => readBlobs(directory, changed));
  for (const entry of entries) {
    const [, mode, type, id = '', path = ''] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(entry) ?? [];
    const current = work.files.get(path);
    const unchanged = () => (current && isBlob(current, id) ? current : undefined);
    const add = (read: () => Buffer | undefined) =>
      tree.add(path, { name: path, read: lazy(() => read() ?? lacking(path)) });
    if (type !== 'blob') continue;
    if (mode === '120000') tree.dropped.set(path, SYMBOLIC_LINK);
    else if (!MANIFEST.test(path)) add(() => unchanged()?.read() ?? readBlobs(directory, [id]).get(id));
    else if (current && unchanged()) tree.add(path, current);
    else {
      changed.push(id);
      add(() => manifests().get(id));
    }
  }
  markSubmodules(tree);
  return { directory, tree, remotes };
}

function lacking(path: string): never {
  throw new UserError(`Git cannot read ${path} at the base commit.`, 'The clone may be partial. Fetch the base first.');
}

function readBlobs(directory: string, ids: readonly string[]): Map<string, Buffer> {
  const output = git(directory, ['cat-file', '--batch'], `${ids.join('\n')}\n`) ?? Buffer.alloc(0);
  const blobs = new Map<string, Buffer>();
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [id = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size !== undefined) blobs.set(id, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}
