import { conditionsOf } from '../flux/conditions';
import { at, fields, text } from '../flux/fields';
import { isFluxKind } from '../flux/kinds';
import { revisionInProgress } from '../flux/messages';
import type { KubeObject } from '../flux/object';
import { idOf, refOf } from '../flux/ref';
import type { Draft } from './build/draft';
import { perObject } from './collections';

/** What a routine re-run leaves as it was. Undefined for an object that is neither Ready nor in such a run. */
const steadyPartOf = perObject((object: KubeObject): string | undefined => {
  const { observedGeneration, lastAppliedRevision, artifact } = fields(object.status);
  const isSteady = conditionsOf(object).every(({ status, message }) => {
    const revision = revisionInProgress(message);
    return status !== 'False' && (revision ?? lastAppliedRevision) === lastAppliedRevision;
  });
  const { generation, deletionTimestamp } = object.metadata;
  if (!isSteady || deletionTimestamp || generation !== observedGeneration) return undefined;
  return `${String(generation)} ${text(lastAppliedRevision)} ${text(at(artifact, 'revision'))}`;
});

function isRoutine(last: Draft, before: KubeObject, after: KubeObject): boolean {
  const ref = refOf(after);
  const vertex = isFluxKind(ref) ? last.find(idOf(ref)) : undefined;
  if (vertex?.known?.object !== before || vertex.state !== 'ready') return false;
  const steady = steadyPartOf(after);
  return steady !== undefined && steady === steadyPartOf(before) && !vertex.incoming.some((link) => link.blocking);
}

/**
 * Whether all that has changed since an analysis is that Ready objects ran again, as each does several times an
 * interval. Such changes seldom alter the Report, so they can wait, as can no change at all. It errs towards false.
 */
export function onlyRanAgain(last: Draft, before: readonly KubeObject[], after: readonly KubeObject[]): boolean {
  return (
    before.length === after.length &&
    after.every((current, index) => {
      const old = before[index];
      return old === current || (!!old && isRoutine(last, old, current));
    })
  );
}
