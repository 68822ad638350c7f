import { isFluxKind } from '../../flux/kinds';
import { parseId } from '../../flux/parse-id';
import type { Coverage } from '../../kube/coverage';
import { CRD, isKind, isNamespace, kindKey } from '../../kube/group-kind';
import type { NodeId } from '../../kube/ref';
import { sameJson } from '../../report/same-json';
import type { AnalysisInput } from '../analyse';
import type { Carryover, KeptResults } from '../carryover';
import { bearsOnTarget, type ResolvedGraph } from '../graph/graph';
import type { ClusterIndex } from './cluster-index';
import { fluxMinor } from './flux-version';
import { type Owners, ownersIn, reownedBy } from './owners';
import { Ownership } from './ownership';

/** An earlier analysis, which still holds for all but the `stale` nodes. */
export interface Basis extends KeptResults {
  readonly graph: ResolvedGraph;
  readonly stale: ReadonlySet<NodeId>;
  /** Set where some owner has changed. */
  readonly newOwners: Owners | undefined;
}

/** Following more changes than this costs more than a whole analysis of a large cluster. */
const MOST_CHANGES = 4000;

/** Which Pods and Events are read changes with every fault, and bears only on nodes that are unsettled anyway. */
function kindsReadOtherwise(before: Coverage, after: Coverage): string[] {
  const keys = before === after ? [] : Object.keys({ ...before.kinds, ...after.kinds });
  return keys.filter((key) => key !== 'Pod' && key !== 'Event' && !sameJson(before.kinds[key], after.kinds[key]));
}

/** Who applies one of these decides the order of others, which have no edge to it. */
function ordersOthers(id: NodeId): boolean {
  const target = parseId(id);
  return isFluxKind(target) || isNamespace(target) || isKind(target, CRD);
}

/** What applies or names an object of these kinds, and what it names. */
function* concernedWith(kinds: readonly string[], { entries, owners, declared }: KeptResults): Generator<NodeId> {
  for (const { id, position } of kinds.length > 0 ? entries : []) {
    const named = declared.needs[position]?.edges.map(({ to }) => to) ?? [];
    for (const target of named.concat(owners.applied[position] ?? []))
      if (kinds.includes(kindKey(target))) yield* [id, target.id];
  }
}

/** The changes, if they bear only on the nodes around them. */
function localChanges(index: ClusterIndex, { repository }: AnalysisInput, last: ResolvedGraph) {
  const { coverage, catalogue } = index;
  const { changes } = catalogue;
  if (!changes || repository !== last.repository || coverage.origin !== last.index.coverage.origin) return undefined;
  if (changes.length > MOST_CHANGES) return undefined;
  // That a dump has an object of some kind in a namespace says that it has all of them.
  if (coverage.origin === 'dump' && changes.some(({ before, after }) => !before || !after)) return undefined;
  const kinds = kindsReadOtherwise(last.index.coverage, coverage);
  const lists = changes.map(reownedBy);
  const reowned = lists.flatMap((ids) => ids ?? []);
  if (lists.includes(undefined) || reowned.some(ordersOthers)) return undefined;
  if (kinds.some((key) => ordersOthers(`${key}/any`)) || fluxMinor(index) !== fluxMinor(last.index)) return undefined;
  return { ids: changes.flatMap(({ before, after }) => (before ?? after)?.target.id ?? []), reowned, kinds };
}

/**
 * Stale is what was unsettled, what has fallen due, what has changed, and what reads any of that. Undefined where the
 * changes may bear on any node.
 */
export function basisFor(index: ClusterIndex, input: AnalysisInput, carryover: Carryover): Basis | undefined {
  const { graph: last } = carryover;
  const changes = localChanges(index, input, last);
  if (!changes) return undefined;

  const kept = carryover.results();
  const newOwners = changes.reowned.length > 0 ? ownersIn(index, input.repository) : undefined;
  const ownerships = [kept.owners, newOwners].flatMap((owners) =>
    owners ? new Ownership(owners, (position) => kept.entries[position]) : [],
  );
  if (changes.reowned.some((id) => ownerships.some((ownership) => ownership.isShared(id)))) return undefined;

  const stale = new Set([...kept.unsettled, ...concernedWith(changes.kinds, kept)]);
  const add = (position: number) => stale.add(kept.entries[position]?.id as NodeId);
  const addReaders = (id: NodeId) => {
    kept.wiring.get(id)?.forEach(add);
    for (const ownership of ownerships)
      for (const owner of ownership.ownersOf({ id, owner: ownership.ownerOf(id) })) stale.add(owner.id);
  };
  for (const id of [...changes.ids, ...changes.reowned]) {
    stale.add(id);
    addReaders(id);
  }
  // Where a run stands depends on memory and on Events too.
  for (const { id, progress } of last.activeFlux) if (progress?.atWork) addReaders(id);
  const { dueAt } = kept;
  for (let position = 0; position < dueAt.length; position++)
    if ((dueAt[position] as number) <= input.now) add(position);

  // An object that is not Flux's own is a node only for as long as an edge leads to it.
  for (const id of stale) for (const edge of last.find(id)?.edges ?? []) if (bearsOnTarget(edge)) stale.add(edge.to.id);
  return { ...kept, graph: last, stale, newOwners };
}
