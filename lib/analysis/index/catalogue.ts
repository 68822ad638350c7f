import { compareText, groupBy } from '../../base/collections';
import { controllerNameOf } from '../../flux/controller';
import { CRD, isKind } from '../../kube/group-kind';
import type { KubeObject } from '../../kube/object';
import type { NodeId } from '../../kube/ref';
import { type IndexedObject, indexObject } from './indexed-object';

export type Field = 'kind' | 'namespace' | 'name';

/** Where each object stands in a list. It follows from the ids alone, so it outlasts changes to the objects. */
interface Places {
  readonly byId: ReadonlyMap<NodeId, number>;
  /** Each is made when it is first needed. */
  readonly byField: Partial<Record<Field, ReadonlyMap<string, readonly number[]>>>;
}

export interface ObjectTable {
  readonly entries: readonly IndexedObject[];
  readonly places: Places;
}

export interface Change {
  readonly before?: IndexedObject;
  readonly after?: IndexedObject;
}

export interface Catalogue {
  readonly objects: readonly KubeObject[];
  /** All but Pods and Events. The Flux objects come first, sorted by id. */
  readonly lasting: ObjectTable;
  readonly fluxCount: number;
  /** These come and go all the time, which must not disturb the rest. */
  readonly evidence: { readonly pods: ObjectTable; readonly events: readonly IndexedObject[] };
  /** What follows from the controllers and the CRDs alone. It is handed on with the catalogue. */
  readonly memo: Map<unknown, unknown>;
  /** Undefined where the catalogue was made anew. */
  readonly changes: readonly Change[] | undefined;
}

const isEvent = ({ kind }: KubeObject) => kind === 'Event';
const isEvidence = (object: KubeObject) => isEvent(object) || (object.kind === 'Pod' && object.apiVersion === 'v1');
const versionOf = ({ object }: IndexedObject) => Number(object.metadata.resourceVersion) || 0;

/** Of two objects with one id, as in dumps that were appended to one another, the newer stands. */
function tableOf(indexed: readonly IndexedObject[]): ObjectTable {
  const entries: IndexedObject[] = [];
  const byId = new Map<NodeId, number>();
  for (const each of indexed) {
    const twin = byId.get(each.target.id);
    if (twin === undefined) byId.set(each.target.id, entries.push(each) - 1);
    else if (versionOf(entries[twin] as IndexedObject) < versionOf(each)) entries[twin] = each;
  }
  return { entries, places: { byId, byField: {} } };
}

export const lookUp = ({ entries, places }: ObjectTable, id: NodeId): IndexedObject | undefined => {
  const place = places.byId.get(id);
  return place === undefined ? undefined : entries[place];
};

export function placesWith({ places, entries }: ObjectTable, field: Field, value: string): readonly number[] {
  places.byField[field] ??= groupBy(entries.keys(), (place) => (entries[place] as IndexedObject).target[field]);
  return places.byField[field].get(value) ?? [];
}

const indexed = (objects: readonly KubeObject[]) => objects.map(indexObject).filter((each) => each !== undefined);

function evidenceIn(objects: readonly KubeObject[]): Catalogue['evidence'] {
  const all = indexed(objects.filter(isEvidence));
  return {
    pods: tableOf(all.filter(({ object }) => !isEvent(object))),
    events: all.filter(({ object }) => isEvent(object)),
  };
}

/**
 * An input replaces the objects that changed and keeps the others in their order, so comparing pointers finds the
 * changes. One that has moved counts as gone and come. Undefined where a change bears on all objects.
 */
export function changesSince(last: Catalogue, objects: readonly KubeObject[]) {
  const changes: Change[] = [];
  const gone = new Set<NodeId>();
  const isNew = ({ target }: IndexedObject) => gone.has(target.id) || !lookUp(last.lasting, target.id);
  let hasNewEvidence = false;
  for (let from = 0, to = 0; from < last.objects.length || to < objects.length;) {
    const old = last.objects[from];
    const now = objects[to];
    if (old === now) {
      from++;
      to++;
    } else if ((old && isEvidence(old)) || (now && isEvidence(now))) {
      hasNewEvidence = true;
      if (old && isEvidence(old)) from++;
      if (now && isEvidence(now)) to++;
    } else {
      const [before, after] = [old && indexObject(old), now && indexObject(now)];
      const change =
        before?.target.id === after?.target.id ? { before, after } : after && isNew(after) ? { after } : { before };
      if (bearsOnAll(change)) return undefined;
      changes.push(change);
      if (change.before) from++;
      if (change.after) to++;
      else if (before) gone.add(before.target.id);
    }
  }
  return { changes, hasNewEvidence };
}

/** A controller's flags and a CRD bear on objects that do not name them, and Flux objects are known by their places. */
function bearsOnAll({ before, after }: Change): boolean {
  const either = before ?? after;
  if (!either || (either.flux && !(before && after))) return true;
  return isKind(either.target, CRD) || [before, after].some((each) => each && controllerNameOf(each.object));
}

function withChanges({ entries, places }: ObjectTable, changes: readonly Change[]): ObjectTable {
  const updated: (IndexedObject | undefined)[] = entries.slice();
  for (const { before, after } of changes)
    updated[before ? (places.byId.get(before.target.id) as number) : updated.length] = after;
  return changes.every(({ before, after }) => before && after)
    ? { entries: updated as IndexedObject[], places }
    : tableOf(updated.filter((each) => each !== undefined));
}

const hasTwins = ({ objects, lasting, evidence }: Catalogue) =>
  lasting.entries.length + evidence.pods.entries.length + evidence.events.length < objects.length;

function updated(last: Catalogue, objects: readonly KubeObject[]): Catalogue | undefined {
  const found = hasTwins(last) ? undefined : changesSince(last, objects);
  if (!found) return undefined;
  return {
    ...last,
    objects: objects.slice(),
    lasting: withChanges(last.lasting, found.changes),
    evidence: found.hasNewEvidence ? evidenceIn(objects) : last.evidence,
    changes: found.changes,
  };
}

export function catalogueOf(objects: readonly KubeObject[], last: Catalogue | undefined): Catalogue {
  const kept = last && updated(last, objects);
  if (kept) return kept;
  const all = indexed(objects.filter((object) => !isEvidence(object)));
  const flux = all.filter((each) => each.flux).sort((a, b) => compareText(a.target.id, b.target.id));
  const lasting = tableOf(flux.concat(all.filter((each) => !each.flux)));
  const fluxCount = lasting.entries.findLastIndex((each) => each.flux) + 1;
  return {
    objects: objects.slice(),
    lasting,
    fluxCount,
    evidence: evidenceIn(objects),
    memo: new Map(),
    changes: undefined,
  };
}
