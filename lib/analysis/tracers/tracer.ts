import type { Mention, Sentence } from '../../base/sentence';
import type { Target } from '../../kube/ref';
import type { EdgeType, Evidence } from '../../report/report';
import type { EdgeSpec } from '../graph/edge-facts';
import type { Graph, GraphNode, ResolvedEdge, ResolvedGraph, ResolvedNode } from '../graph/graph';
import type { NodeStatus } from '../graph/node-status';
import type { Reads } from '../graph/reads';
import { Clock } from '../index/clock';
import type { Explanation } from '../words/explanation';

/** Something that lies behind a node. */
export interface Lead extends Pick<EdgeSpec, 'to' | 'hold'> {
  /** `needs`, unless a spec already names the target. */
  readonly type?: EdgeType;
  /** What the tracer went by, for its words. */
  readonly name?: string;
}

export interface Trace {
  readonly reads?: Reads;
  readonly behind?: readonly Lead[];
  /** The node's error lay in something that is well again. */
  readonly recovered?: boolean;
}

/** One deeper cause: which nodes it looks behind, what it needs read, what it finds there, and the words for that. */
export interface Tracer {
  /** Is asked once: what it needs read in any case, and the nodes to look at beside the unhealthy ones. */
  begin?(graph: Graph): { readonly reads?: Reads; readonly also?: readonly Target[] };
  /** Is asked of every node but the Flux objects that are Ready or at a shut gate, and again whenever one more edge leads to it. */
  trace(node: GraphNode, graph: Graph, clock: Clock): Trace | undefined;
  /** Whether it gives the status of a node that it did not lead to. */
  judges?(node: GraphNode): boolean;
  /** The status of a node that it led to, where the usual one does not tell the fault. */
  status?(node: GraphNode, usual: NodeStatus, graph: Graph): Omit<NodeStatus, 'why'> | undefined;
  /** The cause at a node whose status it gave. */
  explain?(node: ResolvedNode, graph: ResolvedGraph): Explanation;
  /** What the node is to those that need it, to follow its name in any cause. */
  role?(name: Mention): Sentence;
  /** What to add to the evidence of each cause that holds something up through these edges of its own. */
  evidence?(edges: readonly ResolvedEdge[], graph: ResolvedGraph): Evidence[];
  /** Its edges also block a node that is being deleted. */
  readonly holdsDeletions?: true;
  /** The Ready nodes that need its target are at risk when that is a cause. */
  readonly carriesRisk?: true;
  /** What it leads to is a cause even while it holds nothing up. */
  readonly isAlwaysCause?: true;
}
