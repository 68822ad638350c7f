import { MASK } from './credentials';
import { at } from './fields';
import { groupOf, isBuiltIn, isPod } from './group-kind';
import type { KubeObject } from './object';
import { refOf } from './ref';

/** Stands where a value was dropped, so that an expression which reads it is not evaluated on a gap. */
export const NOT_KEPT = '(not kept)';

/** Trimming keeps only some of what lies under these, and leaves no mark for the rest. */
const PARTLY_KEPT = [['metadata'], ['status', 'history'], ['status', 'artifact']];
const PARTLY_KEPT_OF_BUILT_IN = [
  ...PARTLY_KEPT,
  ['spec'],
  ['data'],
  ['status', 'containerStatuses'],
  ['status', 'initContainerStatuses'],
];
const WHOLLY_KEPT_METADATA = ['labels', 'finalizers', 'deletionTimestamp', 'generation'];

/** Whether the value that a trimmed object has at a path may differ from the real one. */
export function mayBeTrimmed(object: KubeObject, path: readonly string[], value: unknown): boolean {
  const written = JSON.stringify(value) ?? '';
  if (written.includes(NOT_KEPT) || written.includes(MASK)) return true;
  if (value !== undefined && typeof value !== 'object') return false;

  const builtIn = isBuiltIn(groupOf(object.apiVersion));
  const [root, field = ''] = path;
  if (root === 'metadata' && (WHOLLY_KEPT_METADATA.includes(field) || (field === 'annotations' && !builtIn)))
    return false;
  if (root === 'status' && isPod(refOf(object)) && value === undefined) return true;
  return (builtIn ? PARTLY_KEPT_OF_BUILT_IN : PARTLY_KEPT).some(
    (part) => part.every((step, index) => step === path[index]) && (builtIn || at(object, ...part) !== undefined),
  );
}
