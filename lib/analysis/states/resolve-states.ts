import { hasStatus } from '../../flux/flux-object';
import { isNamespace } from '../../kube/group-kind';
import type { Writable } from '../../report/report';
import { tracerOf } from '../graph/edge-facts';
import {
  type FluxNode,
  type Graph,
  type GraphEdge,
  type GraphNode,
  graphOf,
  isFluxNode,
  type ResolvedEdge,
  type ResolvedGraph,
  type ResolvedNode,
} from '../graph/graph';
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
function blockingEdges({ nodes }: Graph, statuses: readonly NodeStatus[]): Set<GraphEdge> {
  const statusAt = ({ position }: GraphNode) => statuses[position] as NodeStatus;
  const blocking = new Set<GraphEdge>();
  const unready = new Set<GraphNode>();
  const block = (edge: GraphEdge) => {
    if (!canBeBlocked(edge, statusAt(edge.from))) return;
    blocking.add(edge);
    unready.add(edge.from);
  };
  for (const node of nodes) {
    const { state } = statusAt(node);
    if (state !== 'ready' && state !== 'declared') unready.add(node);
    for (const edge of node.edges) if (edge.hold && edge.hold.is !== 'unless-ready') block(edge);
  }
  for (const node of unready) for (const edge of node.incoming) if (edge.hold?.is === 'unless-ready') block(edge);
  return blocking;
}

interface OpenNode extends Writable<ResolvedNode> {
  readonly incoming: ResolvedEdge[];
}

/** A copy of the graph with each node's state, and with whether each edge blocks. */
function withStates(graph: Graph, statuses: readonly NodeStatus[]): ResolvedGraph {
  const blocking = blockingEdges(graph, statuses);
  const nodes = graph.nodes.map(
    ({
      id,
      position,
      target,
      indexed,
      flux,
      progress,
      offered,
      clockStart,
      remote,
      error,
      recovered,
      attempt,
    }): OpenNode => {
      const status = statuses[position] as NodeStatus;
      const { state } = status;
      return {
        id,
        position,
        target,
        indexed,
        flux,
        progress,
        offered,
        clockStart,
        remote,
        error,
        recovered,
        attempt,
        status,
        state,
        owner: undefined,
        edges: [],
        incoming: [],
      };
    },
  );
  const copyOf = ({ position }: GraphNode) => nodes[position] as OpenNode;
  for (const node of graph.nodes) {
    const from = copyOf(node);
    from.owner = node.owner && (copyOf(node.owner) as FluxNode);
    from.edges = node.edges.map((original) => {
      const { type, hold, weak, facts } = original;
      const edge = {
        from,
        to: copyOf(original.to),
        type,
        hold,
        weak,
        facts,
        blocking: !!hold && blocking.has(original),
      };
      if (edge.blocking) from.state = 'blocked';
      edge.to.incoming.push(edge);
      return edge;
    });
  }
  return graphOf<ResolvedNode>(graph, nodes, graph.otherPositions);
}

/** Stage 4: what each node is by itself, which edges block, and with that every node's state. */
export function resolveStates(
  graph: Graph,
  tracers: readonly Tracer[],
): { readonly graph: ResolvedGraph; readonly recheckAt: number | undefined } {
  const clock = new Clock(graph.now);
  const statuses = graph.nodes.map((node) => statusOf(graph, node, clock, tracers));
  const resolved = withStates(graph, statuses);
  // Whether an absent object may yet come depends on the states of all the others.
  const mayCome = comingWithFirstApplies(resolved);
  return {
    graph: mayCome.size
      ? withStates(
          graph,
          statuses.map((status, position) => mayCome.get(position) ?? status),
        )
      : resolved,
    recheckAt: clock.recheckAt,
  };
}
