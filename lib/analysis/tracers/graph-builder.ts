import type { NodeId, Target } from '../../kube/ref';
import type { RepositoryFacts } from '../../flux/repository-facts';
import type { Evaluator } from '../../kube/health/evaluator';
import type { EdgeType } from '../../report/report';
import type { Known } from '../index/indexed-object';
import { Ownership } from '../index/ownership';
import { PLAIN, type Claim, type FluxVertex, type Link, type Verdict, type Vertex } from '../graph/graph';
import { WantList } from '../graph/want-list';
import type { World } from '../index/cluster-index';

export interface Setting {
  readonly world: World;
  readonly now: number;
  readonly evaluator: Evaluator;
  readonly repository: RepositoryFacts | undefined;
}

const UNJUDGED: Verdict = { state: 'unknown', message: '', why: PLAIN };

/** The graph under construction. */
export class Draft implements Setting {
  readonly world: World;
  readonly now: number;
  readonly evaluator: Evaluator;
  readonly repository: RepositoryFacts | undefined;
  readonly vertices: Vertex[] = [];
  readonly fluxVertices: readonly FluxVertex[];
  readonly ownership: Ownership;
  readonly wants = new WantList();
  /** The next moment at which time alone changes the answer. */
  recheckAt: number | undefined;
  /** By the place of its object in the catalogue. */
  private readonly byPlace: (Vertex | undefined)[];
  private readonly withoutObject = new Map<NodeId, Vertex>();

  constructor({ world, now, evaluator, repository }: Setting, last: Draft | undefined) {
    this.world = world;
    this.now = now;
    this.evaluator = evaluator;
    this.repository = repository;
    const { entries, places } = world.catalogue;
    this.byPlace = new Array<undefined>(entries.length);
    this.fluxVertices = places.ofFlux.map((place) => {
      const known = entries[place] as Known;
      return (this.byPlace[place] = this.add(known.target, known, undefined)) as FluxVertex;
    });
    this.ownership = new Ownership(world, this.fluxVertices, repository, last?.ownership);
  }

  find(id: NodeId): Vertex | undefined {
    const place = this.world.catalogue.places.byId.get(id);
    return place === undefined ? this.withoutObject.get(id) : this.byPlace[place];
  }

  /** Makes a node of it if it is none yet. A `remote` one is never looked up here. */
  vertex(target: Target, remote?: Target): Vertex {
    const found = this.find(target.id);
    if (found) return found;
    const known = remote ? undefined : this.world.get(target.id);
    const vertex = this.add(known?.target ?? target, known, remote);
    if (!remote) vertex.owner = this.ownership.ownerOf(target.id);
    const place = this.world.catalogue.places.byId.get(target.id);
    if (place === undefined) this.withoutObject.set(target.id, vertex);
    else this.byPlace[place] = vertex;
    return vertex;
  }

  /** Of two claims on one edge, the one that holds, or else the stronger, stands. */
  link(from: Vertex, to: Vertex, type: EdgeType, claim?: Claim): Link {
    for (const link of from.links.length <= to.incoming.length ? from.links : to.incoming) {
      if (link.from !== from || link.to !== to || link.type !== type) continue;
      return !link.holds && (claim?.holds || link.weak) ? Object.assign(link, { weak: false }, claim) : link;
    }
    // All links have one shape, which keeps the walks over them fast.
    const link: Link = {
      from,
      to,
      type,
      blocking: false,
      holds: claim?.holds,
      reason: claim?.reason,
      checksRevision: claim?.checksRevision,
      readyExpr: claim?.readyExpr,
      weak: claim?.weak,
      gate: claim?.gate,
      health: claim?.health,
      readings: claim?.readings,
      gaveUp: claim?.gaveUp,
      timeoutAt: claim?.timeoutAt,
      notFound: claim?.notFound,
      expected: claim?.expected,
      needs: claim?.needs,
    };
    from.links.push(link);
    to.incoming.push(link);
    return link;
  }

  /** Whether a moment has come. If not, the analysis asks to be run again then. */
  hasPassed(moment: number): boolean {
    if (moment <= this.now) return true;
    this.recheckAt = Math.min(this.recheckAt ?? moment, moment);
    return false;
  }

  private add(target: Target, known: Known | undefined, remote: Target | undefined): Vertex {
    const vertex: Vertex = {
      id: target.id,
      index: this.vertices.length,
      target,
      known,
      progress: undefined,
      clockStart: undefined,
      owner: undefined,
      offered: undefined,
      rank: 0,
      node: undefined,
      remote,
      links: [],
      incoming: [],
      verdict: UNJUDGED,
      state: 'unknown',
    };
    this.vertices.push(vertex);
    return vertex;
  }
}
