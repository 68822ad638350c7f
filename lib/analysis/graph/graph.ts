import { byId } from '../../base/collections';
import { earliest } from '../../base/duration';
import type { Failure } from '../../flux/failure';
import type { FluxObject } from '../../flux/flux-object';
import type { NodeId, Target } from '../../kube/ref';
import type { EdgeType, State } from '../../report/report';
import type { ReleaseAttempt } from '../edges/remediation';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';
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
  /** Without the edges that only say what an object came from: `appliedBy`, and from a custom resource to its operator. */
  readonly incoming: readonly GraphEdge[];
}

export interface Graph<Node extends GraphNode = GraphNode> extends IndexedCluster<Node & FluxEntry> {
  /** All of them: the Flux objects by id, then the others by id. To read this costs as much as a whole analysis. */
  readonly nodes: readonly Node[];
  /** Those that this analysis works out anew, in the same order. Whatever fails, works or is missing is among them. */
  readonly active: readonly Node[];
  find(id: NodeId): Node | undefined;
  at(position: number): Node;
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
  /** For a few examples, without the cost of all the edges to a source that thousands use. */
  firstIncoming(count: number, where: (edge: ResolvedEdge) => boolean): readonly ResolvedEdge[];
}

export type FluxNode = ResolvedNode & FluxEntry;
export type ResolvedGraph = Graph<ResolvedNode>;

export const isFluxNode = <Node extends GraphNode>(node: Node): node is Node & FluxEntry => node.flux !== undefined;

/** Whether an edge holds whatever the state of its target turns out to be. */
export const holdsForCertain = ({ hold, to }: GraphEdge): boolean =>
  !!hold && (hold.is !== 'unless-ready' || (!!to.progress && to.progress.phase !== 'ready'));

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

/** The Flux objects by id, then the others by id. */
export const inGraphOrder = (a: GraphNode, b: GraphNode): number =>
  a.flux && b.flux ? a.position - b.position : a.flux ? -1 : b.flux ? 1 : byId(a, b);

/** Whether an edge has a say in the status of its target. Thousands may read one ConfigMap, and have none. */
export const bearsOnTarget = ({ to, type, hold }: GraphEdge): boolean => !to.flux && (type !== 'input' || !!hold);
