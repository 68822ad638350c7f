import type { Coverage, KindCoverage } from '../kube/coverage';
import { lastSeen } from '../kube/events';
import { at, records, time } from '../kube/fields';
import { kindKey } from '../kube/group-kind';
import type { KubeObject } from '../kube/object';
import { idOfObject, refOf } from '../kube/ref';
import { labelledOwner } from './inventory';
import { isFluxKind } from './kinds';

/** `kubectl get` with names prints some of one kind: a single object, or objects whose applier is of that kind and not there. */
function isPickedByName(objects: readonly KubeObject[]): boolean {
  if (new Set(objects.map(({ kind }) => kind)).size !== 1) return false;
  const ids = new Set(objects.map(idOfObject));
  return objects.some((object) => {
    const owner = labelledOwner(object);
    return (
      ids.size === 1 ||
      (owner?.kind === object.kind && owner.namespace === object.metadata.namespace && !ids.has(owner.id))
    );
  });
}

/**
 * A dump does not say how it was made. A kind that it holds is taken to be complete, in every namespace unless the
 * whole dump lies in one and so may have been made with `-n`.
 */
export function coverageOfDump(objects: readonly KubeObject[]): Coverage {
  if (isPickedByName(objects)) return { origin: 'dump', kinds: {} };
  const refs = objects.map(refOf);
  const namespaces = new Set(refs.map((ref) => ref.namespace));
  const [only] = namespaces.size === 1 && refs.some(isFluxKind) ? namespaces : [];
  const coverage: KindCoverage = only ? { status: 'unread', namespaces: { [only]: 'read' } } : { status: 'read' };
  return { origin: 'dump', kinds: Object.fromEntries(refs.map((ref) => [kindKey(ref), coverage])) };
}

/** The newest creation, transition or Event time, so that a dump reads the same next year. 0 when it holds none. */
export function observedAtOf(objects: readonly KubeObject[]): number {
  let newest = 0;
  for (const object of objects) {
    newest = Math.max(newest, time(object.metadata.creationTimestamp) ?? 0);
    if (object.kind === 'Event') newest = Math.max(newest, lastSeen(object) ?? 0);
    for (const condition of records(at(object.status, 'conditions'))) {
      newest = Math.max(newest, time(condition.lastTransitionTime) ?? 0);
    }
  }
  return newest;
}
