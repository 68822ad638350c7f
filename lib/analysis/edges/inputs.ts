import { perObject } from '../../base/collections';
import { latest } from '../../base/duration';
import type { Failure } from '../../flux/failure';
import type { FluxObject } from '../../flux/flux-object';
import { INPUT_PROVIDER } from '../../flux/kinds/flux-operator';
import { saysNotFound } from '../../flux/messages/errors';
import { type InputRef, providerSelectorsOf } from '../../flux/references';
import { fields } from '../../kube/fields';
import type { NodeId } from '../../kube/ref';
import { matchesSelector } from '../../kube/selector';
import { type EdgeSpec, NOT_FOUND } from '../graph/edge-facts';
import { wasAppliedSince } from '../index/applied-since';
import { ClusterIndex } from '../index/cluster-index';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import { madeAt, makerKinds } from '../index/makers';
import type { Drawn, EdgeContext } from './draw-edges';

/** When some consumer last got through with each input: a sign that a Secret has turned up. */
const lastReadOf = perObject((index: ClusterIndex) => {
  const times = new Map<NodeId, number>();
  for (const { ready, inputs, suspended } of index.fluxObjects) {
    if (ready?.status !== 'True' || suspended) continue;
    for (const { target, optional } of inputs) {
      if (!optional) times.set(target.id, Math.max(times.get(target.id) ?? 0, ready.since ?? 0));
    }
  }
  return times;
});

function hasTurnedUp(cluster: IndexedCluster, { target }: InputRef, failure: Failure): boolean {
  const { index } = cluster;
  const presence = index.presenceOf(target);
  if (presence === 'absent' && index.coverage.origin === 'cluster') return false;
  if (presence === 'present' || wasAppliedSince(cluster, target, failure)) return true;
  return (
    failure.at !== undefined && (latest(lastReadOf(index).get(target.id), madeAt(index, target)) ?? 0) > failure.at
  );
}

const selectedProviders = (index: ClusterIndex, flux: FluxObject): EdgeSpec[] =>
  providerSelectorsOf(flux.spec).flatMap((selector) =>
    index
      .inNamespace(INPUT_PROVIDER, flux.namespace)
      .filter(({ object }) => matchesSelector(selector, fields(object.metadata.labels)))
      .map(({ target }): EdgeSpec => ({ to: target, type: 'input', weak: true })),
  );

/** Secrets are never read, so an input blocks only when its consumer's message says that it is not there. */
export function inputEdges({ cluster, read }: EdgeContext, { flux }: FluxEntry, failure: Failure | undefined): Drawn {
  const { index } = cluster;
  const edges = flux.spec.inputsFrom ? selectedProviders(index, flux) : [];
  const borrowed = failure && flux.rules.references.borrowsCredentials ? index.sourceOf(flux)?.inputs : undefined;
  const inputs = borrowed ? [...flux.inputs, ...borrowed] : flux.inputs;
  const blamed = failure && inputs.find(({ target }) => saysNotFound(failure.message, target.kind, target.name));
  for (const input of inputs) {
    const { target: to, optional, use } = input;
    if (use === 'credentials' && input !== blamed) continue;
    read(to);
    if (input === blamed) makerKinds(to).forEach(read);
    // The controller stops at the first; those behind it that are plainly absent would stop it next.
    const isNext = !!blamed && !optional && index.coverage.origin === 'cluster' && index.presenceOf(to) === 'absent';
    const holds = failure && input === blamed ? !hasTurnedUp(cluster, blamed, failure) : isNext;
    edges.push(holds ? { to, type: 'input', hold: NOT_FOUND } : { to, type: 'input', weak: optional });
  }
  return { edges, failure: blamed && (edges.some(({ hold }) => hold) ? 'blocked' : 'recovered') };
}
