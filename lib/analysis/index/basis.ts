import type { Coverage } from '../../kube/coverage';
import type { NodeId } from '../../kube/ref';
import { sameJson } from '../../report/same-json';
import type { AnalysisInput } from '../analyse';
import type { Carryover, KeptResults } from '../carryover';
import { bearsOnTarget, type ResolvedGraph } from '../graph/graph';
import type { ClusterIndex } from './cluster-index';
import { fluxMinor } from './flux-version';
import { ownsTheSame } from './owners';

/** An earlier analysis, which still holds for all but the `stale` nodes. */
export interface Basis extends KeptResults {
  readonly graph: ResolvedGraph;
  readonly stale: ReadonlySet<NodeId>;
}

/** Which Pods and Events are read changes with every fault, and bears only on nodes that are unsettled anyway. */
const withoutEvidence = ({ origin, kinds }: Coverage) => [origin, { ...kinds, Pod: undefined, Event: undefined }];

const hasSameRules = (index: ClusterIndex, { repository }: AnalysisInput, last: ResolvedGraph) =>
  repository === last.repository &&
  (index.coverage === last.index.coverage ||
    sameJson(withoutEvidence(index.coverage), withoutEvidence(last.index.coverage))) &&
  fluxMinor(index) === fluxMinor(last.index);

/**
 * Stale is what was unsettled, what has fallen due, what has changed, and what reads any of that. Undefined where the
 * changes may bear on any node.
 */
export function basisFor(index: ClusterIndex, input: AnalysisInput, carryover: Carryover): Basis | undefined {
  const { graph: last } = carryover;
  const { changes } = index.catalogue;
  if (!changes?.every(ownsTheSame) || !hasSameRules(index, input, last)) return undefined;

  const kept = carryover.results();
  const { dueAt } = kept;
  const stale = new Set(kept.unsettled);
  const add = (position: number) => stale.add(kept.entries[position]?.id as NodeId);
  const addReaders = (id: NodeId) => {
    kept.wiring.get(id)?.forEach(add);
    for (const owner of last.ownership.ownersOf({ id, owner: last.ownership.ownerOf(id) })) stale.add(owner.id);
  };
  for (const { after } of changes) {
    stale.add(after.target.id);
    addReaders(after.target.id);
  }
  // Where a run stands depends on memory and on Events too.
  for (const { id, progress } of last.activeFlux) if (progress?.atWork) addReaders(id);
  for (let position = 0; position < dueAt.length; position++)
    if ((dueAt[position] as number) <= input.now) add(position);

  // An object that is not Flux's own is a node only for as long as an edge leads to it.
  for (const id of stale) for (const edge of last.find(id)?.edges ?? []) if (bearsOnTarget(edge)) stale.add(edge.to.id);
  return { ...kept, graph: last, stale };
}
