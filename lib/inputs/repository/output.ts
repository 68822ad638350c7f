import type { KubeObject } from '@/lib/kube/object';
import type { Ref } from '@/lib/kube/ref';
import type { BuildRecord, BuildFault } from '@/lib/analysis/findings/repository/build-record';
import { ReadError } from '../dump/read-error';
import type { FileTree, SourceFile } from './checkout/file-tree';

export interface Rendered {
  readonly object: KubeObject;
  /** The file that it came from, and the object before variables or templates were filled in. */
  readonly origin?: { readonly file: SourceFile; readonly written: KubeObject };
}

/** A part of an applier's output that cannot be known from the checkout. */
export interface Gap {
  readonly reason: string;
  /** Whether there is ground to think that this Flux object is in the gap. */
  readonly mayDeclare?: (target: Ref) => boolean;
}

/** A gap in which any object may be. */
export const openGap = (reason: string): Gap => ({ reason, mayDeclare: () => true });

/** What a Kustomization, a release, a ResourceSet or a generator would bring into the cluster. */
export interface Output {
  /** Absent when nothing could be read. */
  readonly objects?: readonly Rendered[];
  readonly gaps: readonly Gap[];
  readonly failure?: BuildFault;
  /** For a Kustomization that was built. */
  readonly build?: BuildRecord['build'];
}

export const unknownOutput = (reason: string): Output => ({ gaps: [openGap(reason)] });

const failedOutput = (failure: BuildFault): Output => ({ ...unknownOutput('its path does not build'), failure });

export const absentPath = (tree: FileTree, path: string): BuildFault => ({
  reason: `the path ./${path} ${tree.files.has(path) ? 'is a file, not a folder' : tree.whyAbsent(path)}`,
  absent: { path, folders: tree.folderPaths() },
});

/** Thrown where Flux would fail too. */
export class BuildFailure extends Error {
  constructor(readonly failure: BuildFault) {
    super(failure.reason);
  }
}

/** Thrown where the checkout cannot tell what Flux would do. */
export class Unresolved extends Error {}

/** Runs one applier, so that its fault stops no other. */
export async function outputOf(render: () => Output | Promise<Output>): Promise<Output> {
  try {
    return await render();
  } catch (error) {
    if (error instanceof BuildFailure) return failedOutput(error.failure);
    if (error instanceof Unresolved) return unknownOutput(error.message);
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EACCES' || error instanceof ReadError)
      return unknownOutput(`one of its files cannot be read (${(error as Error).message})`);
    throw error;
  }
}
