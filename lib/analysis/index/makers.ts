import { append, byId, perObject } from '../../base/collections';
import { latest } from '../../base/duration';
import { isCustomResource, isSecret } from '../../kube/group-kind';
import type { NodeId, Target } from '../../kube/ref';
import { THIRD_PARTY_KINDS } from '../../kube/third-party/kinds';
import { readyConditionOf } from '../../kube/third-party/own-error';
import { outputOf } from '../../kube/third-party/references';
import type { KindRead } from '../graph/reads';
import type { ClusterIndex } from './cluster-index';
import type { IndexedObject } from './indexed-object';

const makersByOutput = perObject((index: ClusterIndex) => {
  const makers = new Map<NodeId, IndexedObject[]>();
  for (const indexed of index.all()) {
    const { flux, target, object } = indexed;
    const output = flux ? flux.rules.references.output?.(flux) : isCustomResource(target) && outputOf(object);
    if (output) append(makers, output.id, indexed);
  }
  return makers;
});

/** The objects whose spec says that they make this Secret or ConfigMap. */
export const makersOf = (index: ClusterIndex, { id }: Target): IndexedObject[] =>
  (makersByOutput(index).get(id) ?? []).toSorted((a, b) => byId(a.target, b.target));

/** The kinds to read in order to find them. */
export const makerKinds = (made: Target): KindRead[] =>
  THIRD_PARTY_KINDS.flatMap(({ group, kind, output }) =>
    group && kind && output && (isSecret(made) || output.kind) && made.name.endsWith(output.suffix ?? '')
      ? { group, kind, namespace: made.namespace }
      : [],
  );

/** When a maker last became ready. */
export const madeAt = (index: ClusterIndex, made: Target): number | undefined =>
  latest(
    ...makersOf(index, made).map(({ flux, object }) => {
      const ready = flux ? flux.ready : readyConditionOf(object);
      return ready?.status === 'True' ? ready.since : undefined;
    }),
  );
