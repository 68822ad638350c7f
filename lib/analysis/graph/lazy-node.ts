import { append, groupBy } from '../../base/collections';
import type { FluxObject } from '../../flux/flux-object';
import type { Progress } from '../../flux/progress';
import type { NodeId, Target } from '../../kube/ref';
import type { State, Writable } from '../../report/report';
import type { DeclaredNeeds } from '../edges/draw-edges';
import type { FluxEntry } from '../index/index-cluster';
import type { IndexedObject } from '../index/indexed-object';
import { type EdgeSpec, NO_FACTS } from './edge-facts';
import type { ResolvedEdge, ResolvedNode } from './graph';
import type { LazyGraph } from './lazy-graph';
import type { NodeStatus } from './node-status';

export interface OpenEdge extends Writable<ResolvedEdge> {
  readonly from: LazyNode;
  readonly to: LazyNode;
}

/** Past this many edges, as on a parent that waits for thousands, they are looked up and not searched. */
const MANY_EDGES = 16;

/** A node that draws its edges and works out its state when they are first read. */
export class LazyNode implements ResolvedNode {
  readonly id: NodeId;
  readonly flux: FluxObject | undefined;
  readonly progress: Progress | undefined;
  readonly offered: string | undefined;
  readonly clockStart: number | undefined;
  readonly attempt: ResolvedNode['attempt'];
  error: ResolvedNode['error'];
  recovered: boolean;
  readonly #graph: LazyGraph;
  #edges: OpenEdge[] | undefined;
  #edgesByTarget: Map<LazyNode, OpenEdge[]> | undefined;
  #incoming: OpenEdge[] | undefined;
  #status: NodeStatus | undefined;
  #state: State | undefined;

  constructor(
    graph: LazyGraph,
    readonly position: number,
    readonly target: Target,
    readonly indexed: IndexedObject | undefined,
    readonly remote: Target | undefined,
    entry?: FluxEntry,
    needs?: DeclaredNeeds,
  ) {
    this.#graph = graph;
    this.id = target.id;
    this.flux = entry?.flux;
    this.offered = entry?.offered;
    this.clockStart = entry?.clockStart;
    this.progress = needs?.progress;
    this.attempt = needs?.attempt;
    this.error = needs?.error;
    this.recovered = needs?.recovered ?? false;
  }

  get owner(): (LazyNode & FluxEntry) | undefined {
    return this.remote ? undefined : this.#graph.ownership.ownerOf(this.id);
  }

  get edges(): OpenEdge[] {
    if (this.#edges) return this.#edges;
    this.#edges = [];
    for (const spec of this.#graph.specsOf(this)) this.join(this.#graph.nodeFor(spec.to), spec);
    return this.#edges;
  }

  get incoming(): OpenEdge[] {
    return (this.#incoming ??= this.firstIncoming(Infinity, () => true));
  }

  firstIncoming(count: number, where: (edge: OpenEdge) => boolean): OpenEdge[] {
    if (this.#incoming) return this.#incoming.filter(where).slice(0, count);
    const found: OpenEdge[] = [];
    for (const user of this.#graph.usersOf(this.id)) {
      for (const edge of this.#graph.at(user).edgesTo(this))
        if (edge.type !== 'appliedBy' && where(edge)) found.push(edge);
      if (found.length >= count) break;
    }
    return found.slice(0, count);
  }

  get status(): NodeStatus {
    return (this.#status ??= this.#graph.statusOf(this));
  }

  set status(status: NodeStatus) {
    this.#status = status;
    this.#state = undefined;
  }

  get state(): State {
    return (this.#state ??= this.edges.some(({ blocking }) => blocking) ? 'blocked' : this.status.state);
  }

  edgesTo(to: LazyNode): readonly OpenEdge[] {
    const { edges } = this;
    if (edges.length < MANY_EDGES) return edges.filter((edge) => edge.to === to);
    return (this.#edgesByTarget ??= groupBy(edges, (edge) => edge.to)).get(to) ?? [];
  }

  /** Gives the edge if it is new or has begun to hold. Of two specs for one edge, the one that holds, or else the stronger, stands. */
  join(to: LazyNode, { type, hold, weak = false, facts }: EdgeSpec): OpenEdge | undefined {
    const known = this.edgesTo(to).find((edge) => edge.type === type);
    if (known) {
      if (known.hold || !(hold || known.weak)) return undefined;
      Object.assign(known, { hold, blocking: !!hold, weak, facts: facts ?? known.facts });
      return hold && known;
    }
    const edge = { from: this, to, type, hold, weak, facts: facts ?? NO_FACTS, blocking: !!hold };
    this.edges.push(edge);
    if (this.#edgesByTarget) append(this.#edgesByTarget, to, edge);
    return edge;
  }
}
