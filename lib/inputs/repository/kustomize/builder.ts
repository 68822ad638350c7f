import { posix } from 'node:path';
import { at, type Fields, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { parseYaml } from '../../dump/parse-yaml';
import { type FileTree, isWithin, type SourceFile } from '../checkout/file-tree';
import type { Gap } from '../output';
import type { Kustomize } from './kustomize';
import type { Progress } from './progress';
import { Stage } from './stage';

const ORIGIN = 'config.kubernetes.io/origin';

export interface Built {
  readonly object: KubeObject;
  /** As kustomize printed it, where it may hold a variable. */
  readonly yaml?: string;
  readonly file?: SourceFile;
  /** Whether its file lies under the path that was built. */
  readonly inPath: boolean;
}

export interface Build {
  readonly objects: readonly Built[];
  readonly gaps: readonly Gap[];
  readonly scanned?: readonly string[];
}

/** Builds a path as kustomize-controller would, once for all who ask with the same options. */
export class Builder {
  private readonly builds = new Map<string, Promise<Build>>();

  constructor(
    private readonly kustomize: Kustomize,
    private readonly remoteBases: boolean,
    private readonly progress: Progress,
  ) {}

  build(tree: FileTree, path: string, options: Fields): Promise<Build> {
    const key = JSON.stringify([tree.id, path, options]);
    const build = this.builds.get(key) ?? this.progress.during(path, this.run(tree, path, options));
    this.builds.set(key, build);
    return build;
  }

  private async run(tree: FileTree, path: string, options: Fields): Promise<Build> {
    const stage = new Stage(tree, path, options, this.remoteBases);
    const documents = (await this.kustomize.build(stage)).split(/^---\n/m);
    const objects = documents.flatMap((yaml) =>
      parseYaml(yaml, { lenient: true })
        .filter(isKubeObject)
        .map((object): Built => {
          const origin = posix.join(path, originOf(object));
          const file = tree.files.get(origin);
          return { object, file, inPath: isWithin(origin, path), ...(yaml.includes('$') && { yaml }) };
        }),
    );
    return { objects, gaps: stage.gaps, scanned: stage.scanned };
  }
}

function originOf(object: KubeObject): string {
  const [origin] = parseYaml(text(at(object.metadata, 'annotations', ORIGIN)));
  return at(origin, 'repo') ? '' : text(at(origin, 'path') ?? at(origin, 'configuredIn'));
}

/** The object without the mark that only this build asked for. */
export function withoutOrigin(object: KubeObject): KubeObject {
  const annotations = Object.entries(object.metadata.annotations ?? {}).filter(([name]) => name !== ORIGIN);
  return { ...object, metadata: { ...object.metadata, annotations: Object.fromEntries(annotations) } };
}
