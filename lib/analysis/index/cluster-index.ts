import { append, byId, compareText, groupBy, lazy } from '../../base/collections';
import type { FluxObject } from '../../flux/flux-object';
import { isFluxKind } from '../../flux/kinds';
import { parseId } from '../../flux/parse-id';
import { type Coverage, readability } from '../../kube/coverage';
import { type ClusterEvent, readEvent } from '../../kube/events';
import { at, fields, text } from '../../kube/fields';
import { core, type GroupKind, hasHealth, isKind, isPod, isSecret, kindKey } from '../../kube/group-kind';
import type { KubeObject } from '../../kube/object';
import type { NodeId, Target } from '../../kube/ref';
import { matchesSelector, selectorOfSpec } from '../../kube/selector';
import { type Catalogue, catalogueOf, type Field, lookUp, placesWith } from './catalogue';
import type { IndexedObject } from './indexed-object';

/** `unseen`: nobody refused, but it was not read either. */
export type Presence = 'present' | 'absent' | 'forbidden' | 'unseen';

const byTarget = (a: IndexedObject, b: IndexedObject) => byId(a.target, b.target);

const sortedOfKind = (kind: GroupKind, all: readonly IndexedObject[], where?: (indexed: IndexedObject) => unknown) =>
  all.filter((indexed) => (!where || where(indexed)) && isKind(indexed.target, kind)).sort(byTarget);

/** The objects of one analysis, indexed, with what could and could not be seen. Every list that it gives is sorted. */
export class ClusterIndex {
  readonly catalogue: Catalogue;
  private readonly inNamespaces = new Map<string, readonly IndexedObject[]>();
  private readonly labelledPods = new Map<string, Map<string, IndexedObject[]>>();
  private eventsByObject: Map<NodeId, ClusterEvent[]> | undefined;
  private eventsByNamespace: Map<string, ClusterEvent[]> | undefined;
  private readonly events = lazy(() =>
    this.catalogue.evidence.events
      .map(({ object }) => readEvent(object))
      .sort((a, b) => (b.at ?? 0) - (a.at ?? 0) || compareText(a.message, b.message) || compareText(a.about, b.about)),
  );

  constructor(
    objects: readonly KubeObject[],
    readonly coverage: Coverage,
    last?: ClusterIndex,
  ) {
    this.catalogue = catalogueOf(objects, last?.catalogue);
  }

  get indexedFlux(): IndexedObject[] {
    return this.catalogue.lasting.entries.slice(0, this.catalogue.fluxCount);
  }

  get fluxObjects(): FluxObject[] {
    return this.indexedFlux.map(({ flux }) => flux as FluxObject);
  }

  /** The index of a Flux object in `fluxObjects`. */
  positionOf(id: NodeId): number | undefined {
    const place = this.catalogue.lasting.places.byId.get(id);
    return place !== undefined && place < this.catalogue.fluxCount ? place : undefined;
  }

  isNamespaced(kind: GroupKind): boolean {
    return (
      this.coverage.kinds[kindKey(kind)]?.namespaced ??
      (hasHealth(kind) || isFluxKind(kind) || this.ofKind(kind).some(({ target }) => target.namespace))
    );
  }

  get(id: NodeId): IndexedObject | undefined {
    return lookUp(this.catalogue.lasting, id) ?? lookUp(this.catalogue.evidence.pods, id);
  }

  /** All but Pods and Events, in no particular order. */
  all(): readonly IndexedObject[] {
    return this.catalogue.lasting.entries;
  }

  sourceOf({ sources: [source] }: FluxObject): FluxObject | undefined {
    return source && this.get(source.id)?.flux;
  }

  presenceOf(target: Target): Presence {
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

  ofKind(kind: GroupKind, where?: (indexed: IndexedObject) => unknown): IndexedObject[] {
    return sortedOfKind(kind, this.having('kind', kind.kind), where);
  }

  someOfKind(kind: GroupKind, where: (indexed: IndexedObject) => unknown): boolean {
    const { lasting } = this.catalogue;
    return placesWith(lasting, 'kind', kind.kind).some((place) => {
      const indexed = lasting.entries[place] as IndexedObject;
      return indexed.target.group === kind.group && where(indexed);
    });
  }

  inNamespace(kind: GroupKind, namespace: string): readonly IndexedObject[] {
    const key = `${kindKey(kind)}/${namespace}`;
    let found = this.inNamespaces.get(key);
    if (!found) this.inNamespaces.set(key, (found = sortedOfKind(kind, this.having('namespace', namespace))));
    return found;
  }

  named(name: string): IndexedObject[] {
    return this.having('name', name).sort(byTarget);
  }

  /** Newest first. */
  eventsOf(id: NodeId): readonly ClusterEvent[] {
    return (this.eventsByObject ??= groupBy(this.events(), ({ about }) => about)).get(id) ?? [];
  }

  /** Newest first, also of objects that are gone. */
  eventsIn(namespace: string): readonly ClusterEvent[] {
    return (
      (this.eventsByNamespace ??= groupBy(this.events(), ({ about }) => parseId(about).namespace)).get(namespace) ?? []
    );
  }

  podsOf(indexed: IndexedObject): IndexedObject[] {
    const { target, object } = indexed;
    if (isPod(target)) return [indexed];
    const selector =
      target.group === 'apps' || target.group === 'batch' ? selectorOfSpec(at(object.spec, 'selector')) : [];
    if (!selector.length) return [];
    const [fewest = this.inNamespace(core('Pod'), target.namespace)] = selector
      .filter(({ operator, values }) => operator === 'in' && values.length === 1)
      .map(({ key, values }) => this.podsByLabel(target.namespace).get(`${key}=${values[0]}`) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest.filter((pod) => matchesSelector(selector, fields(pod.object.metadata.labels)));
  }

  /** In an outage of thousands of workloads, each must not look at every Pod of its namespace. */
  private podsByLabel(namespace: string): ReadonlyMap<string, readonly IndexedObject[]> {
    let byLabel = this.labelledPods.get(namespace);
    if (byLabel) return byLabel;
    this.labelledPods.set(namespace, (byLabel = new Map()));
    for (const pod of this.inNamespace(core('Pod'), namespace))
      for (const [key, value] of Object.entries(fields(pod.object.metadata.labels)))
        append(byLabel, `${key}=${text(value)}`, pod);
    return byLabel;
  }

  private having(field: Field, value: string): IndexedObject[] {
    const [lasting = [], pods = []] = [this.catalogue.lasting, this.catalogue.evidence.pods].map((table) =>
      placesWith(table, field, value).map((place) => table.entries[place] as IndexedObject),
    );
    return lasting.concat(pods);
  }
}

/** Remembers what follows from the controllers and the CRDs alone, for as long as those stay as they are. */
export const perCatalogue =
  <T>(compute: (index: ClusterIndex) => T) =>
  (index: ClusterIndex): T => {
    const { memo } = index.catalogue;
    if (!memo.has(compute)) memo.set(compute, compute(index));
    return memo.get(compute) as T;
  };
