import { readability, type Coverage } from '../../kube/coverage';
import { readEvent, type ClusterEvent } from '../../kube/events';
import { at, fields } from '../../kube/fields';
import type { FluxObject } from '../../flux/flux-object';
import { core, isSecret, kindKey, type GroupKind } from '../../flux/kinds';
import type { KubeObject } from '../../kube/object';
import type { NodeId, Target } from '../../kube/ref';
import { matchesSelector, selectorOfSpec } from '../../kube/selector';
import { append, byId } from '../../base/collections';
import { catalogueOf, placesWith, type Catalogue } from './catalogue';
import type { Known } from './indexed-object';

/** `unseen`: nobody refused, but it was not read either. */
export type Sight = 'present' | 'absent' | 'forbidden' | 'unseen';

const byTarget = (a: Known, b: Known) => byId(a.target, b.target);

/** The objects of one analysis, indexed, with what could and could not be seen. Every list that it gives is sorted. */
export class World {
  readonly catalogue: Catalogue;
  readonly fluxObjects: readonly FluxObject[];
  private readonly inNamespaces = new Map<string, readonly Known[]>();
  private events: Map<NodeId, ClusterEvent[]> | undefined;

  constructor(
    objects: readonly KubeObject[],
    readonly coverage: Coverage,
    last?: World,
  ) {
    this.catalogue = catalogueOf(objects, last?.catalogue);
    this.fluxObjects = this.at(this.catalogue.places.ofFlux).map(({ flux }) => flux as FluxObject);
  }

  get(id: NodeId): Known | undefined {
    const place = this.catalogue.places.byId.get(id);
    return place === undefined ? undefined : this.catalogue.entries[place];
  }

  /** In no particular order. */
  all(): Known[] {
    return this.at([...this.catalogue.places.byId.values()]);
  }

  sourceOf({ sources: [source] }: FluxObject): FluxObject | undefined {
    return source && this.get(source.id)?.flux;
  }

  sight(target: Target): Sight {
    if (this.get(target.id)) return 'present';
    if (isSecret(target)) return 'unseen';
    const status = readability(this.coverage, target);
    if (status === 'read' || status === 'not-served') return 'absent';
    return status === 'forbidden' ? 'forbidden' : 'unseen';
  }

  /** A dump with nothing of that kind in that namespace may have left it out, so there the controller knows better. */
  mayLack(target: Target): boolean {
    return this.coverage.origin === 'dump' && !this.inNamespace(target, target.namespace).length;
  }

  ofKind(kind: GroupKind): Known[] {
    return this.ofPlaces(kind, placesWith(this.catalogue, 'kind', kind.kind));
  }

  inNamespace(kind: GroupKind, namespace: string): readonly Known[] {
    const key = `${kindKey(kind)}/${namespace}`;
    let found = this.inNamespaces.get(key);
    if (!found)
      this.inNamespaces.set(key, (found = this.ofPlaces(kind, placesWith(this.catalogue, 'namespace', namespace))));
    return found;
  }

  named(name: string): Known[] {
    return this.at(placesWith(this.catalogue, 'name', name)).sort(byTarget);
  }

  /** Newest first. */
  eventsOf(id: NodeId): ClusterEvent[] {
    if (!this.events) {
      this.events = new Map();
      const events = this.at(this.catalogue.places.ofEvents).map(({ object }) => readEvent(object));
      for (const event of events) append(this.events, event.about, event);
    }
    return (this.events.get(id) ?? []).sort((a, b) => (b.at ?? 0) - (a.at ?? 0) || (a.message < b.message ? -1 : 1));
  }

  podsOf(known: Known): Known[] {
    const { target, object } = known;
    if (target.kind === 'Pod') return [known];
    const selector =
      target.group === 'apps' || target.group === 'batch' ? selectorOfSpec(at(object.spec, 'selector')) : [];
    if (!selector.length) return [];
    return this.inNamespace(core('Pod'), target.namespace).filter((pod) =>
      matchesSelector(selector, fields(pod.object.metadata.labels)),
    );
  }

  private at(places: readonly number[]): Known[] {
    return places.map((place) => this.catalogue.entries[place] as Known);
  }

  private ofPlaces({ group, kind }: GroupKind, places: readonly number[]): Known[] {
    return this.at(places)
      .filter(({ target }) => target.kind === kind && target.group === group)
      .sort(byTarget);
  }
}
