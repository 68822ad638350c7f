import type { NodeId, Target } from '../../kube/ref';
import type { IndexedCluster } from './index-cluster';
import type { Owners } from './owners';

/** Who applies what, in terms of one stage's Flux nodes. */
export class Ownership<Flux> {
  constructor(
    readonly owners: Owners,
    private readonly fluxAt: (position: number) => Flux | undefined,
  ) {}

  appliedBy({ position }: { readonly position: number }): readonly Target[] {
    return this.owners.applied[position] ?? [];
  }

  /** The applier whose inventory lists it. */
  listedBy(id: NodeId): Flux | undefined {
    return this.at(this.owners.tables.lister.get(id));
  }

  /** The first of those that apply it. */
  ownerOf(id: NodeId): Flux | undefined {
    return this.listedBy(id) ?? this.at(this.owners.tables.labeller.get(id));
  }

  isShared(id: NodeId): boolean {
    return this.owners.tables.shared.has(id);
  }

  ownersOf({ id, owner }: { readonly id: NodeId; readonly owner: Flux | undefined }): readonly Flux[] {
    if (!owner) return [];
    return this.owners.tables.shared.get(id)?.flatMap((position) => this.at(position) ?? []) ?? [owner];
  }

  /** What is in more than one inventory of this cluster. */
  sharedObjects(): [NodeId, readonly Flux[]][] {
    return [...this.owners.tables.shared.keys()].map((id) => [id, this.ownersOf({ id, owner: this.listedBy(id) })]);
  }

  private at(position: number | undefined): Flux | undefined {
    return position === undefined ? undefined : this.fluxAt(position);
  }
}

const DEEPEST_NESTING = 64;

/** Whether `ancestor` is the node itself, or applies it, directly or through others. */
export function descendsFrom(
  { ownership }: IndexedCluster,
  { id }: { readonly id: NodeId },
  ancestor: { readonly id: NodeId },
): boolean {
  let step: NodeId | undefined = id;
  for (let depth = 0; step && depth < DEEPEST_NESTING; depth++) {
    if (step === ancestor.id) return true;
    const owner: NodeId | undefined = ownership.ownerOf(step)?.id;
    step = owner === step ? undefined : owner;
  }
  return false;
}
