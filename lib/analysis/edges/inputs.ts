import type { Failure } from '../../flux/failure';
import { fields } from '../../kube/fields';
import { OPERATOR_GROUP } from '../../flux/kinds';
import { saysNotFound } from '../../flux/messages';
import type { NodeId } from '../../kube/ref';
import { providerSelectorsOf, type InputRef } from '../../flux/references';
import { matchesSelector } from '../../kube/selector';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex } from '../graph/graph';
import type { World } from '../index/cluster-index';
import { perObject } from '../../base/collections';
import { wasAppliedSince } from '../index/applied-since';
import type { Outcome } from './outcome';

/** When some consumer last got through with each input: a sign that a Secret has turned up. */
const lastReadOf = perObject((world: World) => {
  const times = new Map<NodeId, number>();
  for (const { ready, inputs, suspended } of world.fluxObjects) {
    if (ready?.status !== 'True' || suspended) continue;
    for (const { target, optional } of inputs) {
      if (!optional) times.set(target.id, Math.max(times.get(target.id) ?? 0, ready.since ?? 0));
    }
  }
  return times;
});

function hasTurnedUp(draft: Draft, { target }: InputRef, failure: Failure): boolean {
  const { world } = draft;
  const sight = world.sight(target);
  if (sight === 'absent' && world.coverage.origin === 'cluster') return false;
  if (sight === 'present' || wasAppliedSince(draft, target, failure)) return true;
  return failure.at !== undefined && (lastReadOf(world).get(target.id) ?? 0) > failure.at;
}

function linkSelectedProviders(draft: Draft, vertex: FluxVertex): void {
  const { flux } = vertex.known;
  for (const selector of providerSelectorsOf(flux.spec)) {
    for (const { target, object } of draft.world.inNamespace(
      { group: OPERATOR_GROUP, kind: 'ResourceSetInputProvider' },
      flux.namespace,
    )) {
      if (matchesSelector(selector, fields(object.metadata.labels)))
        draft.link(vertex, draft.vertex(target), 'input', { weak: true });
    }
  }
}

/** Secrets are never read, so an input blocks only when its consumer's message says that it is not there. */
export function linkInputs(draft: Draft, vertex: FluxVertex, failure: Failure | undefined): Outcome {
  const { flux } = vertex.known;
  if (flux.kind === 'ResourceSet') linkSelectedProviders(draft, vertex);
  // A chart is pulled with the credentials of its repository.
  const borrowed = failure && flux.kind === 'HelmChart' ? draft.world.sourceOf(flux)?.inputs : undefined;
  const inputs = borrowed ? [...flux.inputs, ...borrowed] : flux.inputs;
  if (!inputs.length) return undefined;
  const blamed = failure && inputs.find(({ target }) => saysNotFound(failure.message, target.kind, target.name));
  const recovered = !!blamed && hasTurnedUp(draft, blamed, failure);
  for (const input of inputs) {
    const { target, optional, use } = input;
    if (use === 'credentials' && input !== blamed) continue;
    draft.wants.kind(target, target.namespace);
    // The controller stops at the first; those behind it that are plainly absent would stop it next.
    const isNext =
      !!blamed && !optional && draft.world.coverage.origin === 'cluster' && draft.world.sight(target) === 'absent';
    const holds = input === blamed ? !recovered : isNext;
    draft.link(
      vertex,
      draft.vertex(target),
      'input',
      holds ? { holds, notFound: true, reason: 'it does not exist' } : { weak: optional },
    );
  }
  if (!blamed) return undefined;
  return vertex.links.some((link) => link.type === 'input' && link.holds) ? 'blocked' : 'recovered';
}
