import { isApplier } from '../../flux/flux-object';
import { isWorkload } from '../../flux/kinds';
import { parseId, type NodeId, type Target } from '../../kube/ref';
import type { RepositoryFacts } from '../../flux/repository-facts';
import { append, byId } from '../../base/collections';
import { claimsOf, claimsTheSame, type Claims } from './owners';
import type { FluxVertex, Vertex } from '../graph/graph';
import type { Known } from './indexed-object';
import type { World } from './cluster-index';

const NOTHING: readonly never[] = [];

/** Only a Kustomization writes its inventory before it waits. A release before Flux 2.8 never writes one. */
function isUnlistedPart({ known: { flux } }: FluxVertex, part: Known): boolean {
  if (flux.kind === 'Kustomization') return false;
  const madeByCronJob = part.target.kind === 'Job' && /-\d{8,}$/.test(part.target.name);
  return (
    !madeByCronJob &&
    (!flux.inventory || (flux.ready?.status === 'Unknown' && (isWorkload(part.target) || !!part.flux)))
  );
}

/** Who applies what: by inventory, by owner label where there is none, or as a checkout tells. */
export class Ownership {
  /** What is in more than one inventory of this cluster. */
  readonly shared: ReadonlyMap<NodeId, FluxVertex[]>;
  private readonly applied: (readonly Target[])[];
  private readonly declared: RepositoryFacts['applies'] | undefined;
  private readonly claims: Claims;

  /** `last` is that of the world which this one was made from. */
  constructor(
    private readonly world: World,
    private readonly fluxVertices: readonly FluxVertex[],
    repository: RepositoryFacts | undefined,
    last: Ownership | undefined,
  ) {
    const declared = (this.declared = world.coverage.origin === 'repository' ? repository?.applies : undefined);
    this.applied = world.fluxObjects.map((flux) =>
      isApplier(flux)
        ? (flux.inventory ?? declared?.[flux.id]?.map((id) => ({ ...parseId(id), id })) ?? NOTHING)
        : NOTHING,
    );
    this.claims = last && this.hasClaimsOf(last) ? last.claims : claimsOf(world, this.applied);
    this.shared = new Map(
      [...this.claims.shared].map(([id, owners]) => [id, owners.flatMap((owner) => this.applier(owner) ?? [])]),
    );
    this.addUnlistedParts();
    for (const vertex of fluxVertices) vertex.owner = this.applier(this.claims.ownerOfFlux[vertex.index]);
  }

  appliedBy(vertex: Vertex): readonly Target[] {
    return this.applied[vertex.index] ?? NOTHING;
  }

  /** The applier whose inventory lists it. */
  listedBy(id: NodeId): FluxVertex | undefined {
    return this.applier(this.claims.lister.get(id));
  }

  ownerOf(id: NodeId): FluxVertex | undefined {
    return this.listedBy(id) ?? this.applier(this.claims.labeller.get(id));
  }

  ownersOf({ id, owner }: Vertex): readonly FluxVertex[] {
    return owner ? (this.shared.get(id) ?? [owner]) : NOTHING;
  }

  private applier(index: number | undefined): FluxVertex | undefined {
    return index === undefined ? undefined : this.fluxVertices[index];
  }

  private hasClaimsOf(last: Ownership): boolean {
    const [before, { entries, changed }] = [last.world.catalogue.entries, this.world.catalogue];
    return last.declared === this.declared && !!changed?.every((place) => claimsTheSame(before[place], entries[place]));
  }

  private addUnlistedParts(): void {
    const unlisted = new Map<FluxVertex, Target[]>();
    for (const [id, index] of this.claims.labeller) {
      const [owner, part] = [this.applier(index), this.world.get(id)];
      if (owner && part && isUnlistedPart(owner, part)) append(unlisted, owner, part.target);
    }
    for (const [owner, targets] of unlisted)
      this.applied[owner.index] = [...this.appliedBy(owner), ...targets.sort(byId)];
  }
}
