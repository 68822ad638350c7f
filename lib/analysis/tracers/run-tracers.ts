import { placeIn } from '../../base/collections';
import type { Failure } from '../../flux/failure';
import type { DeclaredEdges } from '../edges/draw-edges';
import { gateEdges, isAtGates } from '../edges/gates';
import type { EdgeSpec } from '../graph/edge-facts';
import { type GraphNode, holdsForCertain, inGraphOrder, isFluxNode } from '../graph/graph';
import type { LazyGraph } from '../graph/lazy-graph';
import type { Reads } from '../graph/reads';
import { isDirect } from '../graph/wiring';
import { Clock } from '../index/clock';
import type { IndexedCluster } from '../index/index-cluster';
import { GraphBuilder } from './graph-builder';
import type { Trace, Tracer } from './tracer';

export interface Traced {
  readonly reads: readonly Reads[];
  /** The nodes of which a tracer had something to say, or that one led to. */
  readonly nodes: ReadonlySet<GraphNode>;
  readonly recheckAt: number | undefined;
}

/** A Ready object has nothing behind it, and of one at a shut gate its own edge tells. */
const needsTracing = ({ flux, progress, edges }: GraphNode): boolean =>
  !flux || (progress?.phase === 'waiting' ? !edges.some(holdsForCertain) : progress?.phase !== 'ready');

const lastFirst = (a: GraphNode, b: GraphNode) => inGraphOrder(b, a);

/** Stage 3: adds to the graph all that the tracers find behind its active nodes, until nothing new appears. */
export function runTracers(
  cluster: IndexedCluster,
  graph: LazyGraph,
  declared: DeclaredEdges,
  tracers: readonly Tracer[],
): Traced {
  const builder = new GraphBuilder(graph);
  for (const node of graph.activeFlux)
    for (const spec of declared.needs[node.position]?.edges ?? []) if (!isDirect(spec)) builder.addEdge(node, spec);
  for (const workload of declared.notableWorkloads) builder.addNode(workload);

  const clock = new Clock(cluster.now);
  const reads: Reads[] = [];
  const first = new Set<GraphNode>(graph.active.filter(needsTracing));
  for (const tracer of tracers) {
    const { reads: always, also = [] } = tracer.begin?.(graph) ?? {};
    if (always) reads.push(always);
    for (const target of also) first.add(builder.addNode(target));
  }
  // Nodes take their turn by id, so that the result does not depend on which others are active.
  const pending = [...first].sort(lastFirst);

  function add(node: GraphNode, spec: EdgeSpec): void {
    const to = builder.addEdge(node, spec)?.to;
    if (!to || !needsTracing(to)) return;
    const place = placeIn(pending, to, lastFirst);
    if (pending[place] !== to) pending.splice(place, 0, to);
  }

  function follow(node: GraphNode, tracer: Tracer, { reads: more, behind = [], recovered = false }: Trace): void {
    builder.amended.add(node);
    if (more) reads.push(more);
    for (const { to, hold, type = 'needs', name = '' } of behind)
      add(node, { to, hold, type, facts: { is: 'traced', tracer, name } });
    if (!node.error || !(recovered || behind.some(({ hold }) => hold))) return;
    builder.settleError(node, recovered);
    // With its error gone, its gates are what it meets next. Their kinds have been asked for already.
    if (recovered && isFluxNode(node) && node.progress?.phase !== 'waiting' && isAtGates(node, true))
      for (const spec of gateEdges({ cluster, clock, read: () => {} }, node, true)) add(node, spec);
  }

  // Edges are only ever added or made to hold, so this ends.
  for (let node = pending.pop(); node; node = pending.pop())
    for (const tracer of tracers) {
      const trace = tracer.trace(node, graph, clock);
      if (trace) follow(node, tracer, trace);
    }

  return { reads, nodes: builder.amended, recheckAt: clock.recheckAt };
}

/** The error of a Flux object that applies to this cluster. Nothing of another is looked up here. */
export const localError = ({ error, flux }: GraphNode): Failure | undefined => (flux?.kubeConfig ? undefined : error);
