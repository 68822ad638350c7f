import { compareText, groupBy } from '../../base/collections';
import type { KubeObject } from '../../kube/object';
import type { NodeId } from '../../kube/ref';
import { type IndexedObject, indexObject } from './indexed-object';

type Field = 'kind' | 'namespace' | 'name';

/** Where each object stands in the list that was given. It follows from the ids alone. */
interface Places {
  readonly byId: ReadonlyMap<NodeId, number>;
  /** Each is made when it is first needed. */
  readonly byField: Partial<Record<Field, ReadonlyMap<string, readonly number[]>>>;
  /** Sorted by id. */
  readonly ofFlux: readonly number[];
  /** The index of each id in `ofFlux`. */
  readonly fluxPositions: ReadonlyMap<NodeId, number>;
  readonly ofEvents: readonly number[];
  /** Some id came twice, so the places depend on resource versions too. */
  readonly hasTwins: boolean;
}

export interface Catalogue {
  readonly objects: readonly KubeObject[];
  readonly entries: readonly (IndexedObject | undefined)[];
  readonly places: Places;
  /** Set when no object has come, gone or moved since the last catalogue: the places of those that changed. */
  readonly changed: readonly number[] | undefined;
}

const versionOf = (indexed: IndexedObject | undefined) => Number(indexed?.object.metadata.resourceVersion) || 0;

function placesOf(entries: Catalogue['entries']): Places {
  const byId = new Map<NodeId, number>();
  const ofEvents: number[] = [];
  let hasTwins = false;
  entries.forEach((indexed, place) => {
    if (!indexed) return;
    if (indexed.target.kind === 'Event') return void ofEvents.push(place);
    const twin = byId.get(indexed.target.id);
    hasTwins ||= twin !== undefined;
    if (twin === undefined || versionOf(entries[twin]) < versionOf(indexed)) byId.set(indexed.target.id, place);
  });
  const fluxIds: NodeId[] = [];
  for (const [id, place] of byId) if (entries[place]?.flux) fluxIds.push(id);
  return {
    byId,
    byField: {},
    ofFlux: fluxIds.sort(compareText).map((id) => byId.get(id) as number),
    fluxPositions: new Map(fluxIds.map((id, position) => [id, position])),
    ofEvents,
    hasTwins,
  };
}

export function placesWith({ places, entries }: Catalogue, field: Field, value: string): readonly number[] {
  places.byField[field] ??= groupBy(places.byId.values(), (place) => (entries[place] as IndexedObject).target[field]);
  return places.byField[field].get(value) ?? [];
}

/** The places that hold a new version of the same object. Undefined when any object has come, gone or moved. */
export function changedPlaces(last: Catalogue, objects: readonly KubeObject[]): number[] | undefined {
  if (last.places.hasTwins || objects.length !== last.objects.length) return undefined;
  const changed: number[] = [];
  for (let place = 0; place < objects.length; place++) {
    if (objects[place] === last.objects[place]) continue;
    if (indexObject(objects[place] as KubeObject)?.target.id !== last.entries[place]?.target.id) return undefined;
    changed.push(place);
  }
  return changed;
}

function updated(last: Catalogue, objects: readonly KubeObject[]): Catalogue | undefined {
  const changed = changedPlaces(last, objects);
  if (!changed) return undefined;
  const entries = last.entries.slice();
  for (const place of changed) entries[place] = indexObject(objects[place] as KubeObject);
  return { objects: objects.slice(), entries, places: last.places, changed };
}

/** Most changes to a cluster leave every object in its place, and then the indexes of the last catalogue still serve. */
export function catalogueOf(objects: readonly KubeObject[], last: Catalogue | undefined): Catalogue {
  const kept = last && updated(last, objects);
  if (kept) return kept;
  const entries = objects.map(indexObject);
  return { objects: objects.slice(), entries, places: placesOf(entries), changed: undefined };
}
