import { append, groupBy } from '../../base/collections';
import { type FluxObject, isApplier } from '../../flux/flux-object';
import { hookEventsOf } from '../../flux/kinds/helm-release';
import { HELM_CHART } from '../../flux/kinds/sources';
import { parseId } from '../../flux/parse-id';
import type { RepositoryFacts } from '../../flux/repository-facts';
import { hasHealth, isJob, isService } from '../../kube/group-kind';
import type { NodeId, Target } from '../../kube/ref';
import type { Change } from './catalogue';
import type { ClusterIndex } from './cluster-index';
import type { FluxEntry } from './index-cluster';
import type { IndexedObject } from './indexed-object';

/** These get owner labels by copy, or from a controller, and not by being applied. */
const LABELLED_AT_SECOND_HAND = new Set(['ReplicaSet', HELM_CHART.kind, 'Endpoints', 'EndpointSlice']);
const NOTHING: readonly never[] = [];

/** Who lists or labels what in this cluster. An applier is its position among the Flux objects. */
interface OwnerTables {
  /** The first whose inventory lists it. */
  readonly lister: ReadonlyMap<NodeId, number>;
  readonly shared: ReadonlyMap<NodeId, readonly number[]>;
  /** By owner label, for what no inventory lists. */
  readonly labeller: ReadonlyMap<NodeId, number>;
  /** The same the other way round, sorted. */
  readonly labelled: ReadonlyMap<number, readonly NodeId[]>;
}

export interface Owners {
  readonly tables: OwnerTables;
  /** What each Flux object applies, by its position. */
  readonly applied: readonly (readonly Target[])[];
}

function listedBy(flux: FluxObject, index: ClusterIndex, repository: RepositoryFacts | undefined): readonly Target[] {
  if (!isApplier(flux)) return NOTHING;
  const declared = index.coverage.origin === 'repository' ? repository?.applies[flux.id] : undefined;
  return flux.inventory ?? declared?.map((id) => ({ ...parseId(id), id })) ?? NOTHING;
}

function tablesOf(index: ClusterIndex, listed: Owners['applied']): OwnerTables {
  const appliers = new Map<NodeId, number>();
  const lister = new Map<NodeId, number>();
  const labeller = new Map<NodeId, number>();
  const shared = new Map<NodeId, number[]>();
  index.fluxObjects.forEach((flux, position) => {
    if (!isApplier(flux) || flux.kubeConfig) return;
    appliers.set(flux.id, position);
    for (const { id } of listed[position] ?? []) {
      const first = lister.get(id);
      if (first === undefined) lister.set(id, position);
      else if ((shared.get(id)?.at(-1) ?? first) !== position) {
        if (!shared.has(id)) append(shared, id, first);
        append(shared, id, position);
      }
    }
  });
  for (const { labelledOwner, target } of index.all()) {
    if (!labelledOwner || LABELLED_AT_SECOND_HAND.has(target.kind) || lister.has(target.id)) continue;
    const owner = appliers.get(labelledOwner.id);
    if (owner !== undefined) labeller.set(target.id, owner);
  }
  const labelled = groupBy([...labeller.keys()].sort(), (id) => labeller.get(id) as number);
  return { lister, shared, labeller, labelled };
}

const localInventory = (indexed: IndexedObject | undefined) =>
  indexed?.flux?.kubeConfig ? [] : (indexed?.flux?.inventory?.map(({ id }) => id) ?? []);

/** The ids whose owners a change may alter. Undefined where that may be any that carries a label. */
export function reownedBy({ before, after }: Change): NodeId[] | undefined {
  if (!before?.flux?.kubeConfig !== !after?.flux?.kubeConfig) return undefined;
  const [old, now] = [new Set(localInventory(before)), new Set(localInventory(after))];
  const relisted = [...old, ...now].filter((id) => old.has(id) !== now.has(id));
  const isRelabelled = before?.labelledOwner?.id !== after?.labelledOwner?.id;
  return isRelabelled ? [...relisted, (before ?? after)?.target.id as NodeId] : relisted;
}

/** Most write their inventory only after their wait. A release before Flux 2.8 never writes one. */
function isUnlistedPart(flux: FluxObject, part: IndexedObject): boolean {
  if (flux.rules.applies?.inventoryIsComplete || hookEventsOf(part.object).length) return false;
  const madeByCronJob = isJob(part.target) && /-\d{8,}$/.test(part.target.name);
  return (
    !madeByCronJob &&
    (!flux.inventory ||
      (flux.ready?.status === 'Unknown' && (hasHealth(part.target) || isService(part.target) || !!part.flux)))
  );
}

function withUnlisted(index: ClusterIndex, flux: FluxObject, listed: readonly Target[], labelled?: readonly NodeId[]) {
  const parts = labelled?.flatMap((id) => index.get(id) ?? []).filter((part) => isUnlistedPart(flux, part));
  return parts?.length ? listed.concat(parts.map(({ target }) => target)) : listed;
}

/** Who applies what: by inventory, by owner label where there is none, or as a checkout tells. */
export function ownersIn(index: ClusterIndex, repository: RepositoryFacts | undefined): Owners {
  const { fluxObjects } = index;
  const listed = fluxObjects.map((flux) => listedBy(flux, index, repository));
  const tables = tablesOf(index, listed);
  const applied = fluxObjects.map((flux, position) =>
    withUnlisted(index, flux, listed[position] ?? NOTHING, tables.labelled.get(position)),
  );
  return { tables, applied };
}

/** For changes that alter no object's owners. */
export function updatedOwners(
  { tables, applied }: Owners,
  index: ClusterIndex,
  repository: RepositoryFacts | undefined,
  stale: readonly FluxEntry[],
): Owners {
  const updated = applied.slice();
  for (const { flux, position } of stale)
    updated[position] = withUnlisted(index, flux, listedBy(flux, index, repository), tables.labelled.get(position));
  return { tables, applied: updated };
}
