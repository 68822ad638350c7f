import { isPod } from '../kube/group-kind';
import type { NodeId } from '../kube/ref';
import type { Report } from '../report/report';
import type { DeclaredEdges } from './edges/draw-edges';
import { holdsForCertain, isFluxNode, type ResolvedGraph, type ResolvedNode } from './graph/graph';
import { isDirect, type Wiring } from './graph/wiring';
import type { FluxEntry, IndexedCluster } from './index/index-cluster';
import type { Owners } from './index/owners';
import type { Results } from './report/write-report';
import type { CauseLists } from './states/cause-lists';
import { isYetToApply } from './states/first-applies';
import type { States } from './states/resolve-states';
import type { RootCause } from './states/roots';
import type { Traced } from './tracers/run-tracers';

/** What an analysis hands to the next one to save it work. The answer is the same without it. */
export interface Carryover {
  readonly graph: ResolvedGraph;
  /** To ask for these finishes that analysis, which is worth it only where most of it still holds. */
  results(): KeptResults;
}

export interface KeptResults {
  readonly report: Report;
  readonly entries: readonly FluxEntry[];
  readonly owners: Owners;
  readonly declared: DeclaredEdges;
  readonly wiring: Wiring;
  readonly dueAt: States['dueAt'];
  readonly causeLists: CauseLists;
  /** These are worked out anew whatever changes, so the rules for them may read anything. */
  readonly unsettled: readonly NodeId[];
}

/** A settled node's result follows from its own object, those that it applies or has an edge to, and `dueAt`. */
function isSettled(node: ResolvedNode, { needs }: DeclaredEdges): boolean {
  const { state, edges } = node;
  if (isFluxNode(node)) {
    const own = needs[node.position];
    if (!own?.isSettled || !own.edges.every(isDirect) || isYetToApply(node)) return false;
    return (state === 'ready' || state === 'blocked') && edges.every((edge) => !edge.hold || holdsForCertain(edge));
  }
  if (isPod(node.target) || node.incoming.some(({ hold }) => hold)) return false;
  return state === 'ready' || (state === 'unknown' && node.incoming.every(({ type }) => type === 'input'));
}

interface Stages {
  readonly cluster: IndexedCluster;
  readonly wiring: Wiring;
  readonly traced: Traced;
  readonly states: States;
  readonly roots: readonly RootCause[];
}

export function keepResults(stages: Stages, results: Results, report: Report): KeptResults {
  const { cluster, wiring, traced, states, roots } = stages;
  const { graph, declared, causeLists, brokenParts, findings } = results;
  const nodes = graph.active.filter(
    (node) => traced.nodes.has(node) || states.timed.has(node) || !isSettled(node, declared),
  );
  const unsettled = [
    ...nodes.map(({ id }) => id),
    ...roots.flatMap(({ reach }) => reach.members),
    ...brokenParts.keys(),
    ...findings.flatMap(({ nodes: [first] }) => first ?? []),
  ];
  const { fluxNodes: entries, ownership } = cluster;
  return { report, entries, owners: ownership.owners, declared, wiring, dueAt: states.dueAt, causeLists, unsettled };
}
