import { isFluxKind } from '@/lib/flux/kinds';
import { at, fields, text as textOf } from '@/lib/kube/fields';
import { groupOf } from '@/lib/kube/group-kind';
import { isKubeObject, type KubeObject } from '@/lib/kube/object';
import { refOf } from '@/lib/kube/ref';
import { type Item, parsePiece } from './parse-piece';
import type { AliasBudget } from './parse-yaml';
import { countLines, CUT_OFF, ReadError } from './read-error';
import { splitDocuments } from './split-documents';

export interface Collector {
  readonly budget: AliasBudget;
  object(object: KubeObject, line: number): void;
  /** A line of a shell or a tool, outside the data. */
  chatter(text: string, line: number): void;
  skipped(reason: ReadError): void;
}

/** Finds the Kubernetes objects in the text of one file. */
export function readObjects(text: string, collector: Collector): void {
  let last: Item | undefined;
  let sawStatus = false;
  // Chats and wikis turn spaces into no-break ones.
  for (const piece of splitDocuments(text.replaceAll('\u00a0', ' '))) {
    if (piece.format === 'chatter') {
      collector.chatter(piece.text, piece.line);
      continue;
    }
    for (const item of parsePiece(piece, collector.budget)) {
      last = item;
      if (isKubeObject(item.value)) {
        sawStatus ||= 'status' in item.value;
        collector.object(item.value, item.line);
      } else if (isBrokenObject(item.value)) {
        const problem = new ReadError(missingIdentity(item.value), item.line);
        if (!item.whole) throw problem;
        collector.skipped(problem);
      } else collector.skipped(new ReadError('this is not a Kubernetes object with a name', item.line));
    }
  }
  if (last && !last.whole && isKubeObject(last.value) && looksCutOff(last.value, sawStatus, text.endsWith('\n')))
    throw new ReadError(`the last object is incomplete: ${CUT_OFF}`, countLines(text.trimEnd()) + 1);
}

/** Files of other tools, and objects with only a `generateName`, are merely skipped. */
function isBrokenObject(value: unknown): boolean {
  const { apiVersion, kind, metadata } = fields(value);
  if (typeof apiVersion === 'string' && typeof kind === 'string')
    return isFluxKind({ group: groupOf(apiVersion), kind }) || (!metadata && !apiVersion.includes('.config.'));
  return textOf(apiVersion).includes('/') || metadata !== undefined || (kind === 'List' && apiVersion === undefined);
}

function missingIdentity(value: unknown): string {
  const paths = [['apiVersion'], ['kind'], ['metadata', 'name']];
  const path = paths.find((keys) => typeof at(value, ...keys) !== 'string') ?? ['metadata', 'namespace'];
  return at(value, ...path) == null
    ? `the object that starts here has no ${path.join('.')}, so it may have been cut off or wrongly indented`
    : `the ${path.join('.')} of the object that starts here must be text, in quotes`;
}

/** A stream has no closing mark, but an API server gives these kinds a spec and a status that ends with its generation. */
function looksCutOff(object: KubeObject, othersHaveStatus: boolean, endsWithNewline: boolean): boolean {
  if (!isFluxKind(refOf(object))) return false;
  if (!object.spec) return true;
  if (!object.metadata.uid || !['Kustomization', 'HelmRelease', 'GitRepository'].includes(object.kind)) return false;
  if (at(object, 'status', 'observedGeneration') != null) return false;
  return 'status' in object || othersHaveStatus || !endsWithNewline;
}
