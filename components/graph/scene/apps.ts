import { append, perObject } from '@/lib/base/collections';
import { reachable } from '@/lib/base/traverse';
import { fluxKindOf } from '@/lib/flux/kinds';
import { isHelmRelease } from '@/lib/flux/kinds/helm-release';
import { parseId } from '@/lib/flux/parse-id';
import type { NodeId } from '@/lib/kube/ref';
import { wiringOf, type Wiring } from '@/lib/report/chains';
import type { Cause, Edge } from '@/lib/report/report';
import type { Opened } from './scene';

export const appFold = (id: NodeId): string => `app:${id}`;

/** A Kustomization, a release or the like, as against a source or what is merely applied. */
export const isApp = (id: NodeId): boolean =>
  (fluxKindOf(parseId(id))?.references.dependsOn ?? 'nothing') !== 'nothing';

/** Where an app runs. Its Kustomization often lies elsewhere, beside all the others. */
export function homeOf(id: NodeId, parts: readonly NodeId[] = []): string {
  return (parts.map(parseId).find(isHelmRelease) ?? parseId(id)).namespace;
}

const appsAppliedBy = perObject(
  (users: readonly Edge[]) => users.filter(({ type, from }) => type === 'appliedBy' && isApp(from)).length,
);

/** The node that one is a part of: the Kustomization of a lone release, the one user of a source, the applier of the rest. */
function wholeOf(id: NodeId, wiring: Wiring): NodeId | undefined {
  const ref = parseId(id);
  const applier = wiring.needs(id).find(({ type }) => type === 'appliedBy')?.to;
  if (isApp(id))
    return isHelmRelease(ref) && applier && appsAppliedBy(wiring.neededBy(applier)) === 1 ? applier : undefined;
  if (applier && !fluxKindOf(ref)) return applier;
  const [user, another] = new Set(wiring.neededBy(id).flatMap(({ from }) => (from === applier ? [] : from)));
  return another ? undefined : (user ?? applier);
}

export interface AppsRequest {
  readonly edges: readonly Edge[];
  readonly causes: readonly Cause[];
  /** Each of these gets a card of its own. */
  readonly unhealthy: readonly NodeId[];
  readonly opened: Opened;
}

/** Puts each healthy part on its app's card, unless a chain runs through it or the app has been unfolded. */
export function joinApps(ids: readonly NodeId[], { edges, causes, unhealthy, opened }: AppsRequest, pinned?: NodeId) {
  const wiring = wiringOf(edges);
  const present = new Set(ids);
  const apart = new Set([...unhealthy, ...causes.flatMap((cause) => cause.nodes), pinned]);
  const wholes = new Map<NodeId, NodeId>();
  for (const id of ids) {
    const whole = apart.has(id) ? undefined : wholeOf(id, wiring);
    if (whole && present.has(whole)) wholes.set(id, whole);
  }

  const nodes: NodeId[] = [];
  const parts = new Map<NodeId, NodeId[]>();
  for (const id of ids) {
    const app = [...reachable([id], (each) => [wholes.get(each) ?? each])].at(-1) ?? id;
    // A way that ends on a part has run in a circle.
    if (app === id || wholes.has(app) || opened.has(appFold(app))) nodes.push(id);
    else append(parts, app, id);
  }
  return { nodes, parts };
}
