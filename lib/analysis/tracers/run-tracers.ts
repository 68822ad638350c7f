import type { Failure } from '../../flux/failure';
import type { DeclaredEdges } from '../edges/draw-edges';
import { gateEdges, isAtGates } from '../edges/gates';
import type { EdgeSpec } from '../graph/edge-facts';
import { type Graph, type GraphNode, isFluxNode } from '../graph/graph';
import type { Reads } from '../graph/reads';
import { Clock } from '../index/clock';
import type { IndexedCluster } from '../index/index-cluster';
import { GraphBuilder } from './graph-builder';
import type { Trace, Tracer } from './tracer';

export interface TracedGraph {
  readonly graph: Graph;
  readonly reads: readonly Reads[];
  readonly recheckAt: number | undefined;
}

function declaredGraph(cluster: IndexedCluster, declared: DeclaredEdges): GraphBuilder {
  const builder = new GraphBuilder(cluster, declared.needs);
  for (const node of builder.graph.fluxNodes)
    for (const spec of declared.needs[node.position]?.edges ?? []) builder.addEdge(node, spec);
  for (const workload of declared.notableWorkloads) builder.addNode(workload);
  return builder;
}

/** Every node leads to what applied it, and an applier to what provides its CRDs and namespaces. */
function addOrigins(builder: GraphBuilder, { needs }: DeclaredEdges): void {
  const { nodes, ownership } = builder.graph;
  for (const node of nodes) {
    for (const owner of ownership.ownersOf(node))
      if (owner !== node) builder.addEdge(node, { to: owner.target, type: 'appliedBy' });
    for (const spec of needs[node.position]?.providers ?? []) builder.addEdge(node, spec);
  }
}

/** A Ready object has nothing behind it, and of one at a shut gate its own edge tells. */
const needsTracing = ({ flux, progress, edges }: GraphNode): boolean =>
  !flux ||
  (progress?.phase === 'waiting'
    ? !edges.some(({ hold }) => hold && hold.is !== 'unless-ready')
    : progress?.phase !== 'ready');

/** Stage 3: the graph of the declared edges, and all that the tracers find behind it, until nothing new appears. */
export function runTracers(cluster: IndexedCluster, declared: DeclaredEdges, tracers: readonly Tracer[]): TracedGraph {
  const builder = declaredGraph(cluster, declared);
  const { graph } = builder;
  const clock = new Clock(cluster.now);
  const reads: Reads[] = [];
  const pending = new Set(graph.nodes.filter(needsTracing));

  for (const tracer of tracers) {
    const { reads: always, also = [] } = tracer.begin?.(graph) ?? {};
    if (always) reads.push(always);
    for (const target of also) pending.add(builder.addNode(target));
  }

  function add(node: GraphNode, spec: EdgeSpec): void {
    const edge = builder.addEdge(node, spec);
    if (edge && (!edge.to.flux || needsTracing(edge.to))) pending.add(edge.to);
  }

  function follow(node: GraphNode, tracer: Tracer, { behind = [], recovered = false }: Trace): void {
    for (const { to, hold, type = 'needs', name = '' } of behind)
      add(node, { to, hold, type, facts: { is: 'traced', tracer, name } });
    if (!node.error || !(recovered || behind.some(({ hold }) => hold))) return;
    builder.settleError(node, recovered);
    // With its error gone, its gates are what it meets next. Their kinds have been asked for already.
    if (recovered && isFluxNode(node) && node.progress?.phase !== 'waiting' && isAtGates(node, true))
      for (const spec of gateEdges({ cluster, clock, read: () => {} }, node, true)) add(node, spec);
  }

  // Edges are only ever added or made to hold, so this ends.
  for (const node of pending) {
    pending.delete(node);
    for (const tracer of tracers) {
      const trace = tracer.trace(node, graph, clock);
      if (trace?.reads) reads.push(trace.reads);
      if (trace) follow(node, tracer, trace);
    }
  }
  addOrigins(builder, declared);

  return { graph, reads, recheckAt: clock.recheckAt };
}

/** The error of a Flux object that applies to this cluster. Nothing of another is looked up here. */
export const localError = ({ error, flux }: GraphNode): Failure | undefined => (flux?.kubeConfig ? undefined : error);
