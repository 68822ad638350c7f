import { byId, firstWhere } from '../../base/collections';
import { isCustomResource } from '../../kube/group-kind';
import type { NodeId, Target } from '../../kube/ref';
import type { DeclaredNeeds } from '../edges/draw-edges';
import { definitionOf } from '../index/definitions';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import { Ownership } from '../index/ownership';
import type { EdgeSpec } from './edge-facts';
import { type Graph, type GraphNode, inGraphOrder, isFluxNode } from './graph';
import { LazyNode } from './lazy-node';
import type { NodeStatus } from './node-status';
import { isDirect, type Wiring } from './wiring';

type LazyFluxNode = LazyNode & FluxEntry;

/**
 * The graph of one analysis. A node is made when it is first read, so a change costs only the part that it reaches.
 * Only the stages that trace and give states see this class; all else sees a `Graph`, which is read-only.
 */
export class LazyGraph implements Graph<LazyNode> {
  readonly index;
  readonly now;
  readonly evaluator;
  readonly repository;
  readonly ownership: Ownership<LazyFluxNode>;
  /** Set by the stage that gives states. */
  statusOf: (node: GraphNode) => NodeStatus = () => {
    throw new Error('A status was read before the tracers had finished.');
  };
  readonly #entries: readonly FluxEntry[];
  /** By position. Those that are not Flux objects follow in the order in which they were made. */
  readonly #made: (LazyNode | undefined)[];
  readonly #others = new Map<NodeId, LazyNode>();
  readonly #active = new Set<LazyNode>();
  #sorted: { readonly active: LazyNode[]; readonly activeFlux: LazyFluxNode[] } | undefined;

  constructor(
    { index, now, evaluator, repository, ownership, fluxNodes }: IndexedCluster,
    readonly needs: readonly DeclaredNeeds[],
    readonly wiring: Wiring,
  ) {
    this.index = index;
    this.now = now;
    this.evaluator = evaluator;
    this.repository = repository;
    this.ownership = new Ownership(ownership.owners, (position) => this.fluxAt(position));
    this.#entries = fluxNodes;
    this.#made = new Array<LazyNode | undefined>(fluxNodes.length);
  }

  get fluxNodes(): LazyFluxNode[] {
    return this.#entries.map(({ position }) => this.fluxAt(position));
  }

  get nodes(): LazyNode[] {
    const fluxNodes: LazyNode[] = this.fluxNodes;
    for (const node of fluxNodes) void node.edges;
    return fluxNodes.concat([...this.#others.values()].sort(byId));
  }

  get active(): readonly LazyNode[] {
    return this.#sortedActive().active;
  }

  get activeFlux(): readonly LazyFluxNode[] {
    return this.#sortedActive().activeFlux;
  }

  isActive(node: LazyNode): boolean {
    return this.#active.has(node);
  }

  activate(node: LazyNode): void {
    if (this.#active.has(node)) return;
    this.#active.add(node);
    this.#sorted = undefined;
  }

  at(position: number): LazyNode {
    return this.#made[position] ?? this.fluxAt(position);
  }

  fluxAt(position: number): LazyFluxNode {
    const made = this.#made[position];
    if (made) return made as LazyFluxNode;
    const entry = this.#entries[position] as FluxEntry;
    const node = new LazyNode(this, position, entry.target, entry.indexed, undefined, entry, this.needs[position]);
    return (this.#made[position] = node) as LazyFluxNode;
  }

  find(id: NodeId): LazyNode | undefined {
    const position = this.index.positionOf(id);
    if (position !== undefined) return this.fluxAt(position);
    if (this.#others.has(id)) return this.#others.get(id);
    // It is a node if an edge leads to it, and then drawing that edge makes it.
    const [user] = this.wiring.get(id) ?? [];
    void (user === undefined ? this.ownership.ownerOf(id) : this.fluxAt(user))?.edges;
    return this.#others.get(id);
  }

  /** Makes a node of it if it is none yet. */
  nodeFor(target: Target, remote?: Target): LazyNode {
    const position = this.index.positionOf(target.id);
    const found = position === undefined ? this.#others.get(target.id) : this.fluxAt(position);
    if (found) return found;
    const indexed = remote ? undefined : this.index.get(target.id);
    const node = new LazyNode(this, this.#made.length, indexed?.target ?? target, indexed, remote);
    this.#made.push(node);
    this.#others.set(node.id, node);
    return node;
  }

  /** What a node needs by its own spec; then what applied it, and what provides its CRDs and namespaces. */
  specsOf(node: LazyNode): EdgeSpec[] {
    const needs = node.flux && this.needs[node.position];
    const specs = needs?.edges.filter(isDirect) ?? [];
    for (const owner of this.ownership.ownersOf(node))
      if (owner !== node) specs.push({ to: owner.target, type: 'appliedBy' });
    if (needs) return specs.concat(needs.providers);
    const isCustom = node.indexed && isCustomResource(node.target);
    const installer = isCustom && this.ownership.ownerOf(definitionOf(this, node.target).id);
    return installer && installer !== node.owner ? [...specs, { to: installer.target, type: 'needs' }] : specs;
  }

  /** The positions of the Flux objects that may have an edge to it, in order. */
  usersOf(id: NodeId): readonly number[] {
    const users = this.wiring.get(id) ?? [];
    const owner = this.ownership.ownerOf(id)?.position;
    if (owner === undefined) return users;
    const place = firstWhere(users, (user) => user >= owner);
    return users[place] === owner ? users : users.toSpliced(place, 0, owner);
  }

  #sortedActive() {
    if (this.#sorted) return this.#sorted;
    const active = [...this.#active].sort(inGraphOrder);
    return (this.#sorted = { active, activeFlux: active.filter(isFluxNode) });
  }
}
