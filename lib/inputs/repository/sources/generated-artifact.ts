import { posix } from 'node:path';
import ignore from 'ignore';
import { fields, type Fields, list, text, texts } from '@/lib/kube/fields';
import { cleanPath, FileTree } from '../checkout/file-tree';
import { globMatcher } from '../../../base/glob';
import { Unresolved } from '../output';

/** The files of one entry in an ArtifactGenerator's `artifacts`, after its copy operations. */
export function generateArtifact(artifact: Fields, treeOf: (alias: string) => FileTree): FileTree {
  const tree = new FileTree();
  for (const operation of list(artifact.copy).map(fields)) {
    const [, alias, from] = /^@([^/]+)\/(.*)$/.exec(text(operation.from)) ?? [];
    const [, to] = /^@artifact\/(.*)$/.exec(text(operation.to)) ?? [];
    if (alias === undefined || from === undefined || to === undefined)
      throw new Unresolved(`a copy operation of the artifact ${text(artifact.name)} has no valid from and to`);
    try {
      if (operation.strategy === 'Extract' || `${from}${to}`.includes('${'))
        throw new Unresolved(`the artifact ${text(artifact.name)} is made from an archive or a variable`);
      copy(treeOf(alias), tree, from, to, operation);
    } catch (error) {
      if (!(error instanceof Unresolved)) throw error;
      tree.unseen.set(to.includes('${') ? '.' : cleanPath(to), error.message);
    }
  }
  return tree;
}

function copy(source: FileTree, target: FileTree, from: string, to: string, operation: Fields): void {
  const pattern = cleanPath(from);
  const literalPart = cleanPath(pattern.replace(/[^/]*[*?[].*/, ''));
  const excluded = ignore({ ignorecase: false, allowRelativePaths: true }).add(texts(operation.exclude));
  for (const match of matchesOf(source, pattern)) {
    const destination = destinationOf(pattern, match, to, source, target);
    for (const [path, file] of source.filesUnder(match)) {
      if (excluded.ignores(path) || (path !== literalPart && excluded.ignores(posix.relative(literalPart, path))))
        continue;
      const copied = cleanPath(posix.join(destination, posix.relative(match, path)));
      if (operation.strategy === 'Merge' && target.files.has(copied))
        target.unseen.set(copied, `${copied} is merged from several files`);
      else target.add(copied, file);
    }
  }
  const why = source.whyUnseen(literalPart);
  if (why) throw new Unresolved(why);
}

/** Each segment matches one level, `**` too: a folder that matches is copied whole. */
function matchesOf(tree: FileTree, pattern: string): string[] {
  if (pattern === '.') return ['.'];
  return pattern.split('/').reduce(
    (paths, segment) => {
      const matches = globMatcher(segment);
      return paths.flatMap((path) => tree.children(path)).filter((path) => matches(posix.basename(path)));
    },
    ['.'],
  );
}

function destinationOf(pattern: string, match: string, to: string, source: FileTree, target: FileTree): string {
  if (/[*?[]/.test(pattern)) {
    const prefix = pattern.endsWith('/**') ? pattern.slice(0, -2) : '';
    return posix.join(to, match.startsWith(prefix) ? match.slice(prefix.length) : match);
  }
  const intoFolder = source.isFolder(match) || to.endsWith('/') || target.isFolder(cleanPath(to));
  return intoFolder ? posix.join(to, posix.basename(match)) : to;
}
