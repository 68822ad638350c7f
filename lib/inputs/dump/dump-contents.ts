import { FLUX_KINDS, isFluxKind } from '@/lib/flux/kinds';
import type { FluxKind } from '@/lib/flux/kinds/flux-kind';
import { trim } from '@/lib/flux/trim';
import { text } from '@/lib/kube/fields';
import type { KubeObject } from '@/lib/kube/object';
import { idOfObject, type NodeId, refOf } from '@/lib/kube/ref';
import { aliasBudget } from './parse-yaml';
import { ReadError } from './read-error';
import { readObjects } from './read-objects';
import { isSnapshotMarker, readSnapshotMarker, type SnapshotSpec } from './snapshot-marker';

const KUBECTL_ERROR = /^(error\b|Unable to connect|The connection to the server)/i;
const FORBIDDEN = /cannot list resource "([^"]+)" in API group "([^"]*)"/;
const SKIPPED = 'Skipped';

const seemsToHoldObjects = (content: string): boolean =>
  /\bapiVersion"?: *["']?[\w.]*fluxcd\./.test(content) ||
  [/\bapiVersion"?:/, /\bmetadata"?:/, /\bname"?:/].every((key) => key.test(content)) ||
  /^items:\s+-|"items": *\[\s*\{/m.test(content);

/** Gathers the files of one dump. Each object is trimmed as it is read, so Secrets and bulk are never kept. */
export class DumpContents {
  readonly objects = new Map<NodeId, KubeObject>();
  readonly notes: string[] = [];
  /** Flux kinds that kubectl said it was not allowed to list. */
  readonly forbidden = new Set<FluxKind>();
  /** Files of a folder that hold no objects. */
  readonly passedOver: string[] = [];
  snapshot?: SnapshotSpec;
  /** With duplicates, and with those that were dropped. */
  objectsRead = 0;
  sawChatter = false;
  private readonly budget = aliasBudget();

  constructor(private readonly defaultNamespace: string) {}

  read(content: string, file: string): void {
    readObjects(content, {
      budget: this.budget,
      object: (object, line) => this.add(object, file, line),
      skipped: (reason) => this.notes.push(`${SKIPPED} ${reason.in(file)}.`),
      chatter: (words, line) => this.readChatter(words, file, line),
    });
  }

  /** A support bundle has other files among its objects. One that has a damaged object is still refused. */
  readIfObjects(content: string, file: string): void {
    const [objects, snapshot, notes] = [this.objectsRead, this.snapshot, this.notes.length];
    const heldNone = () => this.objectsRead === objects && this.snapshot === snapshot && !seemsToHoldObjects(content);
    try {
      this.read(content, file);
    } catch (error) {
      if (!(error instanceof ReadError) || !heldNone()) throw error;
    }
    if (!heldNone()) return;
    this.notes.push(...this.notes.splice(notes).filter((note) => !note.startsWith(SKIPPED)));
    this.passedOver.push(file);
  }

  private add(read: KubeObject, file: string, line: number): void {
    if (isSnapshotMarker(read)) {
      if (this.snapshot) throw new ReadError('a second snapshot starts here. Open one at a time', line);
      this.snapshot = readSnapshotMarker(read, line);
      return;
    }
    this.objectsRead++;
    // `helm template` leaves the namespace to whoever applies its output.
    const lacksNamespace = !read.metadata.namespace && isFluxKind(refOf(read));
    const object = trim(
      lacksNamespace ? { ...read, metadata: { ...read.metadata, namespace: this.defaultNamespace } } : read,
    );
    if (!object) return;
    const id = idOfObject(object);
    const earlier = this.objects.get(id);
    const [created, createdBefore] = [object.metadata.creationTimestamp, earlier?.metadata.creationTimestamp];
    if (created && createdBefore && created !== createdBefore && isFluxKind(refOf(object)))
      this.notes.push(
        `${file}, line ${line}: ${id} appears twice, created at different times. Are these dumps of two clusters?`,
      );
    if (!earlier || freshness(object) >= freshness(earlier)) this.objects.set(id, object);
  }

  private readChatter(words: string, file: string, line: number): void {
    this.sawChatter = true;
    if (!KUBECTL_ERROR.test(words)) return;
    this.notes.push(`${file}, line ${line}: a command failed while the dump was made, so it may lack objects.`);
    const [, resource, group] = FORBIDDEN.exec(words) ?? [];
    const kind = FLUX_KINDS.find((known) => known.resource === resource && known.group === group);
    if (kind) this.forbidden.add(kind);
  }
}

/** Of two copies of an object, one from a cluster wins over a manifest, and the later version over the earlier. */
const freshness = (object: KubeObject): number =>
  Number(text(object.metadata.resourceVersion)) || (object.status ? 0 : -1);
