import { append } from '../../base/collections';
import { hasStatus } from '../../flux/flux-object';
import { isNamespace } from '../../kube/group-kind';
import { tracerOf } from '../graph/edge-facts';
import { type Graph, type GraphEdge, type GraphNode, isFluxNode, type ResolvedGraph } from '../graph/graph';
import type { LazyGraph } from '../graph/lazy-graph';
import type { LazyNode, OpenEdge } from '../graph/lazy-node';
import type { NodeStatus } from '../graph/node-status';
import { Clock } from '../index/clock';
import type { Tracer } from '../tracers/tracer';
import { customStatus } from './custom-resources';
import { comingWithFirstApplies } from './first-applies';
import { fluxStatus } from './flux-status';
import { placeholderStatus } from './placeholders';
import { resourceStatus } from './resources';

function usualStatus(graph: Graph, node: GraphNode, clock: Clock): NodeStatus {
  if (isFluxNode(node)) return fluxStatus(graph, node, clock);
  return node.indexed
    ? customStatus(graph, node, resourceStatus(graph, node, node.indexed), clock)
    : placeholderStatus(graph, node, clock);
}

function statusOf(graph: Graph, node: GraphNode, clock: Clock, tracers: readonly Tracer[]): NodeStatus {
  const usual = usualStatus(graph, node, clock);
  // A Flux object speaks for itself, unless it has no status.
  if (node.flux && hasStatus(node.flux)) return usual;
  const leaders = node.incoming.map((edge) => (edge.hold || tracerOf(edge)?.isAlwaysCause) && tracerOf(edge));
  for (const tracer of new Set([...leaders, ...tracers.filter((each) => each.judges?.(node))])) {
    const traced = tracer?.status?.(node, usual, graph);
    if (tracer && traced) return { ...traced, why: { is: 'traced', tracer } };
  }
  return usual;
}

/** A Namespace's deletion waits for what is in it, and a Flux object's for its controller. */
const canBeBlocked = (edge: GraphEdge, { state }: NodeStatus) =>
  state !== 'declared' &&
  (state !== 'terminating' || isNamespace(edge.from.target) || !!tracerOf(edge)?.holdsDeletions);

/** An `unless-ready` hold counts once its target turns out not to be ready, which may be because that is blocked. */
function markBlockingEdges(graph: LazyGraph): void {
  const holding = graph.active.flatMap(({ edges }) => edges.filter(({ hold }) => hold));
  const unready = new Set(graph.active.filter(({ status }) => status.state !== 'ready' && status.state !== 'declared'));
  const block = (edge: OpenEdge) => {
    edge.blocking = canBeBlocked(edge, edge.from.status);
    if (edge.blocking) unready.add(edge.from);
  };
  const awaiting = new Map<LazyNode, OpenEdge[]>();
  for (const edge of holding) {
    edge.blocking = false;
    if (edge.hold?.is !== 'unless-ready') block(edge);
    else if (graph.isActive(edge.to)) append(awaiting, edge.to, edge);
    else if (edge.to.state !== 'ready') block(edge);
  }
  for (const node of unready) awaiting.get(node)?.forEach(block);
}

export interface States {
  readonly graph: ResolvedGraph;
  /** By the position of each Flux object: when time alone changes its status. */
  readonly dueAt: Float64Array;
  /** The other nodes whose status changes with time. */
  readonly timed: ReadonlySet<GraphNode>;
  readonly recheckAt: number | undefined;
}

/** It stands apart so that the closure does not hold the last analysis. */
const statusOnDemand = (graph: Graph, tracers: readonly Tracer[]) => (node: GraphNode) =>
  statusOf(graph, node, new Clock(graph.now), tracers);

/** Stage 4: what each node is by itself, which edges block, and with that every node's state. */
export function resolveStates(graph: LazyGraph, tracers: readonly Tracer[], last: Float64Array | undefined): States {
  const dueAt = last?.slice() ?? new Float64Array(graph.needs.length);
  const timed = new Set<GraphNode>();
  let first = Infinity;
  graph.statusOf = statusOnDemand(graph, tracers);
  for (const node of graph.active) {
    const clock = new Clock(graph.now);
    node.status = statusOf(graph, node, clock, tracers);
    if (node.flux) dueAt[node.position] = clock.recheckAt ?? Infinity;
    else if (clock.recheckAt) timed.add(node);
    first = Math.min(first, clock.recheckAt ?? Infinity);
  }
  markBlockingEdges(graph);
  // Whether an absent object may yet come depends on the states of all the others.
  for (const [position, status] of comingWithFirstApplies(graph)) graph.at(position).status = status;

  for (let position = 0; position < dueAt.length; position++) first = Math.min(first, dueAt[position] as number);
  return { graph, dueAt, timed, recheckAt: first < Infinity ? first : undefined };
}
