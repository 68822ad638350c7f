import { append } from '@/lib/base/collections';
import { UserError } from '@/lib/common/user-error';
import type { KubeObject } from '@/lib/kube/object';
import { idOf, idOfObject, type NodeId } from '@/lib/kube/ref';
import { isKustomization } from '../../../flux/kinds/kustomization';
import { isExternalArtifact, isGitRepository } from '../../../flux/kinds/sources';
import { refOf } from '../../../kube/ref';
import type { FileTree } from '../checkout/file-tree';
import { hasVariable, pathOf, sourceOf, withSpec } from '../flux-refs';
import { absentPath, type Output, type Rendered, unknownOutput } from '../output';
import { isApplier, type Renderer } from '../render/renderer';
import { type Entry, patched } from './entry';

const MAX_APPLIERS = 20_000;
const MAX_ROUNDS = 1000;
const MAX_REPEATS = 2;
const ENDLESS = unknownOutput('it applies its own path again under a new name, without end');

export interface Declared extends Rendered {
  /** The first applier that brings it in. */
  readonly parent?: NodeId;
}

/** One cluster, as its checkout would bring it up. */
export interface Followed {
  readonly entry: Entry;
  readonly declared: ReadonlyMap<NodeId, Declared>;
  readonly outputs: ReadonlyMap<NodeId, Output>;
}

/**
 * Reconciles every applier against what the round before declared, until nothing changes. A source or a variable may
 * come from anywhere, even from the Kustomization that needs it, so no single order would do.
 */
export async function follow(start: Entry, checkout: FileTree, renderer: Renderer): Promise<Followed> {
  const entry = await patched(start, renderer.builder);
  const rootId = idOfObject(entry.root.object);
  const serials = new Map<Output, number>();
  const seen = new Set<string>();
  let declared = gather(entry, new Map());

  for (;;) {
    const before = declared;
    const known = { find: (id: NodeId) => before.get(id)?.object, home: homeSources(entry, before, checkout) };
    const appliers = [...before].filter(([, { object }]) => isApplier(object));
    if (appliers.length > MAX_APPLIERS || seen.size > MAX_ROUNDS)
      throw new UserError(
        `${entry.path} leads past the limit of ${MAX_APPLIERS} Kustomizations and releases, or ${MAX_ROUNDS} levels of them.`,
      );
    const results = await Promise.all(
      appliers.map(async ([id, applier]): Promise<[NodeId, Output]> => {
        if (id === rootId) return [id, await renderer.render(atEntry(applier, entry), known)];
        return [id, repeats(applier, before) > MAX_REPEATS ? ENDLESS : await renderer.render(applier, known)];
      }),
    );
    const outputs = new Map(results);
    const truer = seen.size ? undefined : trueRoot(entry, outputs.get(rootId));
    if (truer) return follow({ ...entry, root: truer, basis: 'declared', patches: [] }, checkout, renderer);
    declared = gather(entry, outputs);
    const state = results.map(([, output]) => serials.get(output) ?? serials.set(output, serials.size).size - 1).join();
    if (seen.has(state)) return { entry, declared, outputs: withRootFault(outputs, declared.get(rootId), checkout) };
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
const atEntry = (root: Declared, { path }: Entry): Declared => ({ ...root, object: withSpec(root.object, { path }) });

/** A root that gives itself a path which is not there stops once it has applied that. */
function withRootFault(
  outputs: Map<NodeId, Output>,
  root: Declared | undefined,
  checkout: FileTree,
): Map<NodeId, Output> {
  if (!root) return outputs;
  const [id, path] = [idOfObject(root.object), pathOf(root.object)];
  const output = outputs.get(id);
  if (!output || hasVariable(path) || checkout.isFolder(path) || !isGitRepository(sourceOf(root.object)))
    return outputs;
  return outputs.set(id, { ...output, failure: absentPath(checkout, path) });
}

/** The root as it renders itself, where that has another name or namespace than was supposed. */
function trueRoot({ root, path, basis }: Entry, output: Output | undefined): Rendered | undefined {
  const roots = (output?.objects ?? []).filter(
    ({ object }) =>
      isKustomization(refOf(object)) && pathOf(object) === path && sourceOf(object).name === sourceOf(root.object).name,
  );
  const [first] = roots;
  if (!first || roots.some(({ object }) => idOfObject(object) === idOfObject(root.object))) return undefined;
  return basis === 'assumed' || first.object.metadata.name === root.object.metadata.name ? first : undefined;
}

/** The sources that are this checkout: the root's and, where the root is only assumed, those whose paths are mostly here. */
function homeSources(entry: Entry, declared: ReadonlyMap<NodeId, Declared>, checkout: FileTree): NodeId[] {
  const rootId = idOfObject(entry.root.object);
  const home = [entry.root, declared.get(rootId) ?? entry.root].map(({ object }) => idOf(sourceOf(object)));
  const votes = new Map<NodeId, number[]>();
  for (const { object, parent } of entry.basis === 'assumed' ? declared.values() : []) {
    if (parent !== rootId || !isKustomization(refOf(object)) || pathOf(object) === '.') continue;
    const source = sourceOf(object);
    if (!isExternalArtifact(source)) append(votes, idOf(source), Number(checkout.isFolder(pathOf(object))));
  }
  return [
    ...home,
    ...[...votes].filter(([, found]) => 2 * found.filter(Boolean).length >= found.length).map(([id]) => id),
  ];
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
