import { posix } from 'node:path';
import { isFluxKind } from '@/lib/flux/kinds';
import { releaseName, releaseNamespace } from '@/lib/flux/kinds/helm-release';
import { at, type Fields, fields, list, records, text, texts } from '@/lib/kube/fields';
import { CRD, isConfig, isKind, isNamespace } from '@/lib/kube/group-kind';
import type { KubeObject } from '@/lib/kube/object';
import { refOf } from '@/lib/kube/ref';
import { tryParseYaml } from '../../dump/parse-yaml';
import { cleanPath, type FileTree, type SourceFile, textOf } from '../checkout/file-tree';
import { inNamespace } from '../flux-refs';
import { BuildFailure, openGap, type Output, type Rendered, Unresolved } from '../output';
import { identified } from './identified';
import { merged } from './release-values';
import type { Tools } from './tools';

const DEEPEST_DEPENDENCY = 5;

export const dependenciesOf = (tree: FileTree, folder: string): readonly Fields[] =>
  records(at(firstDocument(tree.files.get(posix.join(folder, 'Chart.yaml'))), 'dependencies'));

const firstDocument = (file: SourceFile | undefined) => file && tryParseYaml(textOf(file))?.[0];

/** A chart's files, with each `file://` dependency where source-controller would put it. */
export function chartFiles(tree: FileTree, folder: string, depth = 0): Map<string, SourceFile> {
  const files = new Map(tree.filesUnder(folder).map(([path, file]) => [posix.relative(folder, path), file]));
  for (const { name, repository } of depth < DEEPEST_DEPENDENCY ? dependenciesOf(tree, folder) : []) {
    const [, relative] = /^file:\/\/(.*)/.exec(text(repository)) ?? [];
    const place = `charts/${cleanPath(text(name))}`;
    if (relative === undefined || files.has(`${place}/Chart.yaml`)) continue;
    for (const [path, file] of chartFiles(tree, cleanPath(posix.join(folder, relative)), depth + 1))
      files.set(`${place}/${path}`, file);
  }
  return files;
}

export interface Chart {
  readonly tree: FileTree;
  readonly files: ReadonlyMap<string, SourceFile>;
  /** The release's own, or why they are not known. */
  readonly values: Fields | string;
  readonly withCrds: boolean;
}

/** Charts that are elsewhere tell nothing of their workloads, so of this one too only what bears on the wiring is kept. */
function bearsOnWiring({ object }: Rendered): boolean {
  const ref = refOf(object);
  return isFluxKind(ref) || isKind(ref, CRD) || isNamespace(ref) || isConfig(ref);
}

/** What Helm makes of a chart. Throws `Unresolved` where it cannot be asked, or fails. */
export async function renderChart(release: KubeObject, chart: Chart, { helm, builder }: Tools): Promise<Output> {
  const { tree, files, values, withCrds } = chart;
  if (!helm) throw new Unresolved('helm is not on PATH');
  if (typeof values === 'string') throw new Unresolved(values);
  const spec = fields(release.spec);
  const written = { ...refOf(release), spec };
  const [name, namespace] = [releaseName(written), releaseNamespace(written)];
  const fromFiles = texts(at(spec.chart, 'spec', 'valuesFiles')).map((path) =>
    fields(firstDocument(tree.files.get(cleanPath(path)))),
  );
  const all = [...fromFiles, values].reduce(merged);
  let rendered = (await helm.template({ chart: files, name, namespace, values: all, withCrds })).filter(bearsOnWiring);

  for (const patches of records(spec.postRenderers).map(({ kustomize }) => list(at(kustomize, 'patches')))) {
    if (!patches.length || !rendered.length) continue;
    const before = rendered;
    const patched = await builder
      .patch(
        before.map(({ object }) => object),
        patches,
      )
      .catch((error: unknown) => {
        throw error instanceof BuildFailure ? new Unresolved('its post-renderers cannot be applied here') : error;
      });
    rendered = patched.map((object) => ({
      object,
      origin: before.find(
        (each) => each.object.kind === object.kind && each.object.metadata.name === object.metadata.name,
      )?.origin,
    }));
  }

  const isClusterWide = (object: KubeObject) => isKind(refOf(object), CRD) || isNamespace(refOf(object));
  const { objects, gaps } = identified(
    rendered.map(({ object, origin }) => ({
      object: object.metadata.namespace || isClusterWide(object) ? object : inNamespace(object, namespace),
      origin,
    })),
    release,
  );
  // A value that is nothing but a variable may be a switch, and Helm took its text for true.
  const hasOpenSwitch = /(enabled?|create|install)":"\$\{/i.test(JSON.stringify(all));
  return {
    objects,
    gaps: hasOpenSwitch
      ? [...gaps, openGap('a value that turns parts of the chart on or off is not in the checkout')]
      : gaps,
  };
}
