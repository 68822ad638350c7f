import { perObject } from '../base/collections';
import { revisionInProgress } from '../flux/kinds/kustomization';
import { conditionsOf } from '../kube/conditions';
import { at, fields, text } from '../kube/fields';
import type { KubeObject } from '../kube/object';
import type { ResolvedGraph } from './graph/graph';
import { type Change, changesSince } from './index/catalogue';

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

function isRoutine(last: ResolvedGraph, { before, after }: Change): boolean {
  if (!before?.flux || !after) return false;
  const node = last.find(before.target.id);
  if (node?.state !== 'ready') return false;
  const steady = steadyPartOf(after.object);
  return steady !== undefined && steady === steadyPartOf(before.object) && !node.incoming.some((edge) => edge.blocking);
}

/**
 * Whether all that has changed since an analysis is that Ready objects ran again, as each does several times an
 * interval. Such changes seldom alter the Report, so they can wait, as can no change at all. It errs towards false.
 */
export function onlyRanAgain(last: ResolvedGraph, objects: readonly KubeObject[]): boolean {
  const found = changesSince(last.index.catalogue, objects);
  return !!found && !found.hasNewEvidence && found.changes.every((change) => isRoutine(last, change));
}
