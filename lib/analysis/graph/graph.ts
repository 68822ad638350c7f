import { earliest } from '../../base/duration';
import type { Failure } from '../../flux/failure';
import type { FluxObject } from '../../flux/flux-object';
import type { NodeId, Target } from '../../kube/ref';
import type { EdgeType, State } from '../../report/report';
import type { ReleaseAttempt } from '../edges/remediation';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';
import { Ownership } from '../index/ownership';
import type { EdgeFacts, Hold } from './edge-facts';
import type { NodeStatus } from './node-status';

export interface GraphEdge {
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly type: EdgeType;
  readonly hold: Hold | undefined;
  readonly weak: boolean;
  readonly facts: EdgeFacts;
}

/** A node before its state is known. The optional parts of a `FluxEntry` are set on Flux objects alone. */
export interface GraphNode extends Omit<FluxEntry, 'indexed' | 'flux'> {
  /** Undefined for what was not read. */
  readonly indexed: IndexedObject | undefined;
  readonly flux: FluxObject | undefined;
  /** The kubeConfig of the cluster that it is in, when that is another. */
  readonly remote: Target | undefined;
  /** The first of those that apply it. */
  readonly owner: (GraphNode & FluxEntry) | undefined;
  /** The error of its last attempt, as long as no edge explains it. */
  readonly error: Failure | undefined;
  /** Its last failure lay in another node, which is well again. */
  readonly recovered: boolean;
  /** On a release that is at work or has failed. */
  readonly attempt: ReleaseAttempt | undefined;
  readonly edges: readonly GraphEdge[];
  readonly incoming: readonly GraphEdge[];
}

export interface Graph<Node extends GraphNode = GraphNode> extends IndexedCluster<Node & FluxEntry> {
  /** By `position`: the Flux objects first. */
  readonly nodes: readonly Node[];
  /** The positions of the nodes that are not Flux objects. */
  readonly otherPositions: ReadonlyMap<NodeId, number>;
  find(id: NodeId): Node | undefined;
}

export interface ResolvedEdge extends GraphEdge {
  readonly from: ResolvedNode;
  readonly to: ResolvedNode;
  readonly blocking: boolean;
}

export interface ResolvedNode extends GraphNode {
  readonly state: State;
  readonly status: NodeStatus;
  readonly owner: FluxNode | undefined;
  readonly edges: readonly ResolvedEdge[];
  readonly incoming: readonly ResolvedEdge[];
}

export type FluxNode = ResolvedNode & FluxEntry;
export type ResolvedGraph = Graph<ResolvedNode>;

export function graphOf<Node extends GraphNode>(
  { index, now, evaluator, repository, ownership }: IndexedCluster,
  nodes: readonly Node[],
  otherPositions: ReadonlyMap<NodeId, number>,
): Graph<Node> {
  const fluxNodes = nodes.slice(0, index.fluxObjects.length) as (Node & FluxEntry)[];

  return {
    index,
    now,
    evaluator,
    repository,
    nodes,
    fluxNodes,
    ownership: new Ownership(ownership.owners, fluxNodes),
    otherPositions,
    find: (id) => nodes[index.positionOf(id) ?? otherPositions.get(id) ?? -1],
  };
}

export const isFluxNode = <Node extends GraphNode>(node: Node): node is Node & FluxEntry => node.flux !== undefined;

export const blockersOf = (node: ResolvedNode): ResolvedNode[] =>
  node.edges.filter((edge) => edge.blocking).map((edge) => edge.to);

/** The edges by which it holds others up. */
export const blockingEdgesTo = (node: ResolvedNode): ResolvedEdge[] => node.incoming.filter((edge) => edge.blocking);

/** Since when the first of those that are held by these edges has waited. */
export function earliestWait(incoming: readonly GraphEdge[]): number | undefined {
  return incoming.reduce<number | undefined>(
    (first, { hold, from }) => earliest(first, hold && from.flux?.ready?.since),
    undefined,
  );
}
