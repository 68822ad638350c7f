import { posix } from 'node:path';
import type { FileTree } from '../checkout/file-tree';

/** The folder of a checkout that an image or a bucket seems to be filled from, and the evidence. */
export interface ArtifactFolder {
  readonly folder: string;
  readonly found: number;
  readonly sought: number;
}

/** The folder, and those above it, outermost first. */
export const foldersDownTo = (folder: string): string[] =>
  folder === '.' ? ['.'] : [...foldersDownTo(posix.dirname(folder)), folder];

/** The folders under which this path exists. */
export const holdersOf = (tree: FileTree, path: string): string[] =>
  tree.folderPaths().flatMap((folder) => prefixOf(folder, path) ?? []);

/** What goes before `path` to make `folder`. */
export function prefixOf(folder: string, path: string): string | undefined {
  if (folder === path) return '.';
  if (path === '.') return folder;
  return folder.endsWith(`/${path}`) ? folder.slice(0, -path.length - 1) : undefined;
}

/** The candidates under which the most of these paths exist, in the order given. None where none exists. */
export function bestFolders(tree: FileTree, paths: readonly string[], candidates: readonly string[]): ArtifactFolder[] {
  const scored = [...new Set(candidates)].map((folder) => ({
    folder,
    found: paths.filter((path) => tree.isFolder(posix.join(folder, path))).length,
    sought: paths.length,
  }));
  const most = scored.reduce((best, { found }) => Math.max(best, found), 1);
  return scored.filter(({ found }) => found === most);
}
