import type { VariableUse } from '@/lib/analysis/findings/repository/build-record';
import { KUSTOMIZE_GROUP } from '@/lib/flux/groups';
import { at, fields, text } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import { tryParseYaml } from '../../dump/parse-yaml';
import type { FileTree } from '../checkout/file-tree';
import { lineOf } from '../checkout/locate';
import { hasVariable, pathOf, sourceOf } from '../flux-refs';
import { buildOptionsOf } from '../kustomize/build-options';
import { type Builder, type Built, withoutOrigin } from '../kustomize/builder';
import { type Output, Unresolved } from '../output';
import { envsubst, type Lookup } from '../variables/envsubst';
import { lookupIn, type Variables, withGiven } from '../variables/variables';
import { identified } from './identified';

const OPT_OUT = `${KUSTOMIZE_GROUP}/substitute`;

interface Context {
  readonly builder: Builder;
  readonly given: ReadonlyMap<string, string>;
}

export async function renderKustomization(
  kustomization: KubeObject,
  tree: FileTree,
  variables: Variables,
  { builder, given }: Context,
): Promise<Output> {
  const { path: written, components, kubeConfig } = fields(kustomization.spec);
  if (hasVariable([written, components])) {
    const [variable] = /\$\{[^}]*\}?/.exec(JSON.stringify([written, components])) ?? [];
    throw new Unresolved(`its path holds ${variable}, whose value is not in the checkout; set it with --var`);
  }
  const path = pathOf(kustomization);
  // An image or a bucket may have been filled from any folder of the checkout, or from what CI generates.
  if (['OCIRepository', 'Bucket'].includes(sourceOf(kustomization).kind) && !tree.isFolder(path))
    throw new Unresolved(
      `./${path} is not in the checkout; give the folder that its source is made from with --source`,
    );
  const build = await builder.build(tree, path, buildOptionsOf(kustomization.spec));
  // What it applies is in another cluster, and clusters are never merged.
  if (kubeConfig) return { objects: [], gaps: build.gaps };

  const lookup = lookupIn(withGiven(variables, kustomization, given));
  const filled = build.objects.map((built) => ({
    built,
    object: withoutOrigin(variables.substitutes || given.size ? substituted(built, lookup) : built.object),
    origin: built.file && { file: built.file, written: built.object },
  }));
  const { objects, gaps } = identified(filled, kustomization);
  return {
    objects,
    gaps: [...build.gaps, ...gaps],
    build: {
      path,
      scanned: build.scanned,
      objects: objects.flatMap(({ object, built: { file, inPath } }) =>
        file ? { id: idOfObject(object), file: file.name, inPath } : [],
      ),
      defines: Object.keys(variables.values),
      unfilled: variables.more ? [] : unfilledIn(build.objects, variables),
    },
  };
}

const takesVariables = ({ yaml, object: { metadata } }: Built) =>
  yaml !== undefined &&
  ![at(metadata.labels, OPT_OUT), at(metadata.annotations, OPT_OUT)].map(text).includes('disabled');

function substituted(built: Built, lookup: Lookup): KubeObject {
  if (!takesVariables(built)) return built.object;
  // Where the result is not YAML, the real values of the variables that were left may well make it so.
  return tryParseYaml(envsubst(built.yaml ?? '', lookup))?.find(isKubeObject) ?? built.object;
}

/** The first use of each variable that has neither a value nor a default that would be applied. */
function unfilledIn(objects: readonly Built[], variables: Variables): VariableUse[] {
  const uses = new Map<string, VariableUse>();
  const lookup = lookupIn(variables);
  for (const { yaml = '', file } of objects.filter(takesVariables)) {
    envsubst(yaml, lookup, (name) => {
      if (uses.has(name) || Object.hasOwn(variables.values, name)) return;
      const line = file && lineOf(file, `\${${name}`);
      uses.set(name, { name, location: file && line ? { file: file.name, line } : undefined });
    });
  }
  return [...uses.values()];
}
