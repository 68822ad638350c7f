import { indexObject } from '@/lib/analysis/index/indexed-object';
import { fields, text, type Fields } from '@/lib/kube/fields';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { trim } from '@/lib/flux/trim';
import type { Resource } from './discovery';

interface Entry {
  readonly uid: unknown;
  readonly resourceVersion: unknown;
  readonly object: KubeObject;
}

const keyOf = ({ namespace, name }: Fields) => `${text(namespace)}/${text(name)}`;

/** The trimmed objects of one list. */
export class ObjectCache {
  readonly #entries = new Map<string, Entry>();
  #objects: readonly KubeObject[] | undefined;

  /** An item that `earlier` holds unchanged keeps its identity, so what was derived from it stays good. */
  put(item: Fields, { apiVersion, kind }: Resource, earlier: ObjectCache = this): void {
    this.#objects = undefined;
    const metadata = fields(item.metadata);
    const { uid, resourceVersion } = metadata;
    const key = keyOf(metadata);
    const known = earlier.#entries.get(key);
    if (known && known.uid === uid && known.resourceVersion === resourceVersion) {
      if (known.object.apiVersion === apiVersion) return void this.#entries.set(key, known);
    }
    // The items of a built-in list carry no kind, and metadata alone comes under a kind of its own.
    const whole = { ...item, apiVersion, kind };
    const object = isKubeObject(whole) ? trim(whole) : undefined;
    if (!object) return;
    // The analysis would do this for all at once. Here it fills the wait for the next page.
    indexObject(object);
    this.#entries.set(key, { uid, resourceVersion, object });
  }

  delete(item: Fields): void {
    this.#objects = undefined;
    this.#entries.delete(keyOf(fields(item.metadata)));
  }

  /** An object keeps its place when it changes, which is how the analysis finds the changes. */
  objects(): readonly KubeObject[] {
    return (this.#objects ??= Array.from(this.#entries.values(), (entry) => entry.object));
  }
}
