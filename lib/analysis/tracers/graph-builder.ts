import { lazy } from '../../base/collections';
import type { NodeId, Target } from '../../kube/ref';
import { suffixOfId } from '../../kube/spoke-id';
import type { Writable } from '../../report/report';
import type { DeclaredNeeds } from '../edges/draw-edges';
import { type EdgeSpec, NO_FACTS } from '../graph/edge-facts';
import { type Graph, type GraphEdge, type GraphNode, graphOf } from '../graph/graph';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';

interface OpenNode extends Writable<GraphNode> {
  owner: (OpenNode & FluxEntry) | undefined;
  readonly edges: OpenEdge[];
  readonly incoming: OpenEdge[];
}

interface OpenEdge extends Writable<GraphEdge> {
  readonly from: OpenNode;
  readonly to: OpenNode;
}

/** For each id, the one remote cluster that has it, or '' when this or several do. */
function clustersById({ fluxNodes, ownership }: IndexedCluster): Map<NodeId, string> {
  const clusters = new Map<NodeId, string>();
  const add = (id: NodeId, cluster: string) =>
    clusters.set(id, (clusters.get(id) ?? cluster) === cluster ? cluster : '');
  for (const entry of fluxNodes) {
    const { kubeConfig, healthChecks, dependencies, inputs, sources } = entry.flux;
    for (const { id } of [...healthChecks, ...ownership.appliedBy(entry)]) add(id, kubeConfig?.id ?? '');
    for (const { id } of [...sources, ...[...dependencies, ...inputs].map(({ target }) => target)]) add(id, '');
  }
  return clusters;
}

const openNode = (
  entry: Omit<GraphNode, 'owner' | 'error' | 'recovered' | 'attempt' | 'edges' | 'incoming' | 'remote'>,
  needs?: DeclaredNeeds,
  remote?: Target,
): OpenNode => ({
  id: entry.id,
  position: entry.position,
  target: entry.target,
  indexed: entry.indexed,
  flux: entry.flux,
  progress: needs?.progress,
  offered: entry.offered,
  clockStart: entry.clockStart,
  remote,
  owner: undefined,
  error: needs?.error,
  recovered: needs?.recovered ?? false,
  attempt: needs?.attempt,
  edges: [],
  incoming: [],
});

/** The graph while it grows. Only the tracing stage has one; tracers and later stages see `graph`, which is read-only. */
export class GraphBuilder {
  private readonly nodes: OpenNode[];
  private readonly otherPositions = new Map<NodeId, number>();
  private readonly open: Graph<OpenNode>;
  private readonly clusterOfId: () => ReadonlyMap<NodeId, string>;

  constructor(cluster: IndexedCluster, needs: readonly DeclaredNeeds[]) {
    this.nodes = cluster.fluxNodes.map((entry) => openNode(entry, needs[entry.position]));
    this.open = graphOf(cluster, this.nodes, this.otherPositions);
    this.clusterOfId = lazy(() => clustersById(cluster));
    for (const node of this.nodes) node.owner = this.open.ownership.ownerOf(node.id);
  }

  get graph(): Graph {
    return this.open;
  }

  /** Makes a node of it if it is none yet. */
  addNode(target: Target): GraphNode {
    return this.nodeFor(target);
  }

  /** Gives the edge if it is new or has begun to hold. Of two specs for one edge, the one that holds, or else the stronger, stands. */
  addEdge(node: GraphNode, spec: EdgeSpec): GraphEdge | undefined {
    const from = spec.from ? this.nodeFor(spec.from) : this.opened(node);
    const to = spec.remote ? this.remoteNode(spec.to, spec.remote) : this.nodeFor(spec.to);
    const { type, hold, weak = false, facts } = spec;
    for (const edge of from.edges.length <= to.incoming.length ? from.edges : to.incoming) {
      if (edge.from !== from || edge.to !== to || edge.type !== type) continue;
      if (!edge.hold && (hold || edge.weak)) Object.assign(edge, { hold, weak, facts: facts ?? edge.facts });
      return hold && edge.hold === hold ? edge : undefined;
    }
    const edge = { from, to, type, hold, weak, facts: facts ?? NO_FACTS };
    from.edges.push(edge);
    to.incoming.push(edge);
    return edge;
  }

  /** Its error is accounted for: an edge leads to the reason, or that has gone. */
  settleError(node: GraphNode, recovered: boolean): void {
    Object.assign(this.opened(node), { error: undefined, recovered });
  }

  private opened({ position }: GraphNode): OpenNode {
    return this.nodes[position] as OpenNode;
  }

  private nodeFor(target: Target, remote?: Target): OpenNode {
    const found = this.open.find(target.id);
    if (found) return found;
    const indexed = remote ? undefined : this.open.index.get(target.id);
    const position = this.nodes.length;
    const entry = { id: target.id, position, target: indexed?.target ?? target, indexed };
    const node = openNode(
      { ...entry, flux: undefined, progress: undefined, offered: undefined, clockStart: undefined },
      undefined,
      remote,
    );
    if (!remote) node.owner = this.open.ownership.ownerOf(target.id);
    this.nodes.push(node);
    this.otherPositions.set(target.id, position);
    return node;
  }

  /** Where its id is also in use elsewhere, `@` and its kubeConfig tell them apart. */
  private remoteNode(target: Target, kubeConfig: Target): OpenNode {
    if (suffixOfId(target.id)) return this.nodeFor(target, kubeConfig);
    const isOnlyOne = (this.clusterOfId().get(target.id) ?? kubeConfig.id) === kubeConfig.id;
    const taken = this.open.find(target.id);
    if (isOnlyOne && (!taken || taken.remote?.id === kubeConfig.id)) return this.nodeFor(target, kubeConfig);
    return this.nodeFor({ ...target, id: `${target.id}@${kubeConfig.name}.${kubeConfig.namespace}` }, kubeConfig);
  }
}
