import { reachable } from '../../base/traverse';
import { isFluxKind } from '../../flux/kinds';
import { isGitRepository, isSource } from '../../flux/kinds/sources';
import { parseRevision } from '../../flux/revision';
import type { NodeId } from '../../kube/ref';
import { nodesById, type NodesById, type Wiring, wiringOf } from '../chains';
import type { Edge, EdgeType, Report, ReportNode } from '../report';
import type { RevisionTest } from './revision-test';

/** The ways by which one revision reaches objects: through sources, and through what applies them. */
export class Delivery {
  /** The sources that have the revision, had it, or follow the same branch. Empty until one has fetched it. */
  readonly sources: ReadonlySet<ReportNode>;
  /** The Kustomizations and releases that those sources feed. */
  readonly consumers: ReadonlySet<ReportNode>;
  readonly wiring: Wiring;
  private readonly nodes: NodesById;

  constructor(
    readonly report: Report,
    private readonly isRevision: RevisionTest,
  ) {
    this.wiring = wiringOf(report.edges);
    this.nodes = nodesById(report.nodes);
    const carriers = report.nodes.filter((node) => this.carries(node) || isRevision(node.checkingRevision));
    const holders = new Set(carriers.flatMap((node) => this.originOf(node) ?? []));
    const branches = new Set([...holders].flatMap((source) => branchOf(source) ?? []));
    const siblings = branches.size ? report.nodes.filter((node) => branches.has(branchOf(node) ?? '')) : [];
    this.sources = new Set([...holders, ...siblings]);
    // A consumer whose source is out of sight still tells what it has applied.
    this.consumers = new Set([...this.fedBy(this.sources), ...carriers.filter(isConsumer)]);
  }

  node(id: NodeId): ReportNode | undefined {
    return this.nodes.get(id);
  }

  carries(node: ReportNode | undefined): boolean {
    return !!node && (this.isRevision(node.revision) || this.isRevision(node.originRevision));
  }

  /** What a node takes its files from. An include is no such thing: it leaves the revision as it was. */
  sourceOf(node: ReportNode): ReportNode | undefined {
    if (isGitRepository(node)) return undefined;
    return this.node(this.wiring.needs(node.id).find(({ type }) => type === 'source')?.to ?? '');
  }

  /** The source at the start of a node's line of sources, which is the one that fetches. */
  originOf(node: ReportNode): ReportNode | undefined {
    const first = [...reachable([node], (each) => [this.sourceOf(each) ?? each])].at(-1);
    return first && isSource(first) ? first : undefined;
  }

  fedBy(sources: Iterable<ReportNode>): ReportNode[] {
    const usersOf = (source: ReportNode) =>
      isSource(source)
        ? this.ends(this.wiring.neededBy(source.id), 'source', 'from').filter((user) => !isGitRepository(user))
        : [];
    return [...reachable(sources, usersOf)].filter(isConsumer);
  }

  /** The node, what applies it, what applies that, and so on. */
  ownerLine(node: ReportNode): ReportNode[] {
    return [...reachable([node], ({ id }) => this.ends(this.wiring.needs(id), 'appliedBy', 'to'))];
  }

  /** Whether a consumer has run the revision to its end. */
  hasReconciled(consumer: ReportNode): boolean {
    if (this.carries(consumer)) return true;
    return !!consumer.revision && !consumer.availableRevision && this.carries(this.sourceOf(consumer));
  }

  /** Whether it has written the revision's manifests to the cluster, healthy or not. */
  hasApplied(consumer: ReportNode): boolean {
    const { checkingRevision } = consumer;
    const source = this.sourceOf(consumer);
    if (this.isRevision(checkingRevision)) return true;
    if (checkingRevision && checkingRevision === source?.revision && this.carries(source)) return true;
    return this.hasReconciled(consumer) && !consumer.specPending;
  }

  private ends(edges: readonly Edge[], type: EdgeType, end: 'from' | 'to'): ReportNode[] {
    return edges.flatMap((edge) => (edge.type === type && this.node(edge[end])) || []);
  }
}

export const isConsumer = (node: ReportNode): boolean => isFluxKind(node) && !isSource(node);

const branchOf = (source: ReportNode) =>
  isGitRepository(source) && source.repositoryUrl && source.revision
    ? `${source.repositoryUrl} ${source.branch ?? parseRevision(source.revision).ref}`
    : undefined;
