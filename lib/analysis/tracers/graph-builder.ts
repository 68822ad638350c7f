import { lazy } from '../../base/collections';
import type { NodeId, Target } from '../../kube/ref';
import { suffixOfId } from '../../kube/spoke-id';
import type { EdgeSpec } from '../graph/edge-facts';
import type { GraphEdge, GraphNode } from '../graph/graph';
import type { LazyGraph } from '../graph/lazy-graph';
import type { LazyNode } from '../graph/lazy-node';
import type { IndexedCluster } from '../index/index-cluster';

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

/** Adds to the graph what no spec says directly. Only the tracing stage has one. */
export class GraphBuilder {
  /** What was added, or given an edge at either end. The next analysis has to find it again. */
  readonly amended = new Set<GraphNode>();
  private readonly clusterOfId = lazy(() => clustersById(this.graph));

  constructor(private readonly graph: LazyGraph) {}

  /** Makes a node of it if it is none yet. */
  addNode(target: Target, remote?: Target): LazyNode {
    return this.amend(this.graph.find(target.id) ?? this.graph.nodeFor(target, remote));
  }

  /** Gives the edge if it is new or has begun to hold. */
  addEdge(node: GraphNode, spec: EdgeSpec): GraphEdge | undefined {
    const from = spec.from ? this.addNode(spec.from) : this.amend(this.graph.at(node.position));
    const to = spec.remote ? this.remoteNode(spec.to, spec.remote) : this.addNode(spec.to);
    const { incoming } = to;
    const isNew = !from.edgesTo(to).some(({ type }) => type === spec.type);
    const edge = from.join(to, spec);
    if (edge && isNew) incoming.push(edge);
    return edge;
  }

  /** Its error is accounted for: an edge leads to the reason, or that has gone. */
  settleError({ position }: GraphNode, recovered: boolean): void {
    Object.assign(this.graph.at(position), { error: undefined, recovered });
  }

  private amend(node: LazyNode): LazyNode {
    this.graph.activate(node);
    this.amended.add(node);
    return node;
  }

  /** Where its id is also in use elsewhere, `@` and its kubeConfig tell them apart. */
  private remoteNode(target: Target, kubeConfig: Target): LazyNode {
    if (suffixOfId(target.id)) return this.addNode(target, kubeConfig);
    const isOnlyOne = (this.clusterOfId().get(target.id) ?? kubeConfig.id) === kubeConfig.id;
    const taken = this.graph.find(target.id);
    if (isOnlyOne && (!taken || taken.remote?.id === kubeConfig.id)) return this.addNode(target, kubeConfig);
    return this.addNode({ ...target, id: `${target.id}@${kubeConfig.name}.${kubeConfig.namespace}` }, kubeConfig);
  }
}
