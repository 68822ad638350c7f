import { posix } from 'node:path';
import { lazy } from '@/lib/base/collections';
import { parseId } from '@/lib/flux/parse-id';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId } from '@/lib/kube/ref';
import { isKustomization } from '../../../flux/kinds/kustomization';
import { isGitRepository } from '../../../flux/kinds/sources';
import { refOf } from '../../../kube/ref';
import type { Checkout } from '../checkout/checkout';
import { cleanPath, isWithin } from '../checkout/file-tree';
import { hasVariable, isPushed, pathOf, sourceOf, withSpec } from '../flux-refs';
import { absentPath, openGap, type Output, type Rendered, Unresolved } from '../output';
import { isApplier, type Renderer } from '../render/renderer';
import { prefixOf } from '../sources/artifact-folder';
import { attempt, type Declarations, type Home } from '../sources/sources';
import { type Entry, patched } from './entry';
import { homeSources } from './home-sources';

const MAX_APPLIERS = 20_000;
const MAX_ROUNDS = 1000;
const MAX_REPEATS = 2;
const ENDLESS: Output = { gaps: [openGap('it applies its own path again under a new name, in an endless loop')] };
const TOO_MANY: Output = {
  gaps: [
    openGap(`it leads past the limit of ${MAX_APPLIERS} Kustomizations and releases, or ${MAX_ROUNDS} levels of them`),
  ],
};

/** A checkout, and the Kustomizations that its files hold whether or not anything applies them. */
export interface Survey {
  readonly checkout: Checkout;
  readonly kustomizations: readonly KubeObject[];
}

export interface Declared extends Rendered {
  /** The first applier that brings it in. */
  readonly parent?: NodeId;
}

/** One cluster, as its checkout would bring it up. */
export interface Followed {
  readonly entry: Entry;
  readonly declared: ReadonlyMap<NodeId, Declared>;
  readonly outputs: ReadonlyMap<NodeId, Output>;
  /** The root's path within its source. */
  readonly rootPath: string;
  /** The sources that were only taken to be made from the checkout. */
  readonly inferred: ReadonlyMap<NodeId, Home>;
}

/**
 * Reconciles every applier against what the round before declared, until nothing changes. A source or a variable may
 * come from anywhere, even from the Kustomization that needs it, so no single order would do.
 */
export async function follow(start: Entry, survey: Survey, renderer: Renderer): Promise<Followed> {
  const entry = await patched(start, renderer.builder);
  const rootId = idOfObject(entry.root.object);
  const serials = new Map<Output, number>();
  const seen = new Set<string>();
  let declared = gather(entry, new Map());

  for (;;) {
    const before = declared;
    const known: Declarations = {
      find: (id) => before.get(id)?.object,
      all: lazy(() => [...before.values()].map(({ object }) => object)),
      homes: homeSources(entry, before, survey),
    };
    const root = atEntry(before.get(rootId) ?? entry.root, entry, known, renderer);
    const followed = (outputs: Followed['outputs']): Followed => ({
      entry,
      declared,
      outputs,
      rootPath: pathOf(root.object),
      inferred: new Map([...known.homes].filter(([id]) => renderer.sources.isInferred(parseId(id), known))),
    });
    const appliers = [...before].filter(([, { object }]) => isApplier(object));
    if (appliers.length > MAX_APPLIERS || seen.size > MAX_ROUNDS) {
      declared = gather(entry, new Map());
      return followed(new Map([[rootId, TOO_MANY]]));
    }
    const results = await Promise.all(
      appliers.map(async ([id, applier]): Promise<[NodeId, Output]> => {
        if (id === rootId) return [id, await renderer.render(root, known)];
        return [id, repeats(applier, before) > MAX_REPEATS ? ENDLESS : await renderer.render(applier, known)];
      }),
    );
    const outputs = new Map(results);
    const actualRoot = seen.size ? undefined : trueRoot(entry, outputs.get(rootId));
    if (actualRoot) return follow({ ...entry, root: actualRoot, basis: 'declared', patches: [] }, survey, renderer);
    declared = gather(entry, outputs);
    const state = results.map(([, output]) => serials.get(output) ?? serials.set(output, serials.size).size - 1).join();
    if (seen.has(state)) return followed(withRootFault(outputs, declared.get(rootId), known, renderer));
    seen.add(state);
  }
}

function gather({ root, source }: Entry, outputs: ReadonlyMap<NodeId, Output>): Map<NodeId, Declared> {
  const rootId = idOfObject(root.object);
  const seeds = new Set([root, source]);
  const declared = new Map<NodeId, Declared>([...seeds].map((seed) => [idOfObject(seed.object), seed]));
  for (const [parent, { objects = [] }] of outputs) {
    for (const { object, origin } of objects) {
      const id = idOfObject(object);
      const earlier = declared.get(id);
      if (!earlier || seeds.has(earlier))
        declared.set(id, { object, origin, parent: id === rootId ? undefined : parent });
    }
  }
  return declared;
}

/** The root is built at its entry, whatever a variable or a shared base makes of its path. */
function atEntry(root: Declared, { path }: Entry, { homes }: Declarations, { sources }: Renderer): Declared {
  const source = sourceOf(root.object);
  const mapping = sources.mappingOf(source);
  const folder = typeof mapping === 'object' ? '.' : (mapping ?? homes.get(idOf(source))?.folder ?? '.');
  // A folder that was given, and is not around the entry, holds the path that the root itself names.
  if (!isWithin(path, folder) || (typeof mapping === 'object' && !hasVariable(pathOf(root.object)))) return root;
  return { ...root, object: withSpec(root.object, { path: cleanPath(posix.relative(folder, path)) }) };
}

/** A root that gives itself a path which is not there stops once it has applied that. */
function withRootFault(
  outputs: Map<NodeId, Output>,
  root: Declared | undefined,
  known: Declarations,
  { sources }: Renderer,
): Map<NodeId, Output> {
  if (!root) return outputs;
  const [id, path, source] = [idOfObject(root.object), pathOf(root.object), sourceOf(root.object)];
  const output = outputs.get(id);
  if (!output?.objects || hasVariable(path) || !isGitRepository(source)) return outputs;
  const tree = attempt(() => sources.artifactOf(source, known));
  return tree instanceof Unresolved || tree.isFolder(path)
    ? outputs
    : outputs.set(id, { ...output, failure: absentPath(tree, path) });
}

/** The root as it renders itself, where that has another name or namespace than was supposed. */
function trueRoot({ root, path, basis }: Entry, output: Output | undefined): Rendered | undefined {
  const isAtEntry = (object: KubeObject) =>
    isPushed(sourceOf(object)) && pathOf(object) !== '.' ? !!prefixOf(path, pathOf(object)) : pathOf(object) === path;
  const roots = (output?.objects ?? []).filter(
    ({ object }) =>
      isKustomization(refOf(object)) && isAtEntry(object) && sourceOf(object).name === sourceOf(root.object).name,
  );
  const [first] = roots;
  if (!first || roots.some(({ object }) => idOfObject(object) === idOfObject(root.object))) return undefined;
  return basis === 'assumed' || first.object.metadata.name === root.object.metadata.name ? first : undefined;
}

/** Its appliers, nearest first. */
function ancestorsOf({ parent }: Declared, declared: ReadonlyMap<NodeId, Declared>): KubeObject[] {
  const ancestors = new Set<KubeObject>();
  for (
    let next = declared.get(parent ?? '');
    next && !ancestors.has(next.object);
    next = declared.get(next.parent ?? '')
  )
    ancestors.add(next.object);
  return [...ancestors];
}

function repeats(applier: Declared, declared: ReadonlyMap<NodeId, Declared>): number {
  const place = (object: KubeObject) => `${sourceOf(object).name} ${pathOf(object)}`;
  if (!isKustomization(refOf(applier.object))) return 0;
  return ancestorsOf(applier, declared).filter((ancestor) => place(ancestor) === place(applier.object)).length;
}
