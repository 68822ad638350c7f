import { isCustomResource, isFluxKind } from '../../flux/kinds';
import { saysKindUnknown } from '../../flux/messages';
import type { Target } from '../../kube/ref';
import type { Draft } from '../tracers/graph-builder';
import type { FluxVertex, Vertex } from '../graph/graph';
import { remoteVertex } from '../tracers/remote-cluster';
import { holding, isSuspect, releaseNamespace, type Wait } from './wait';

const BY_WORD = 'Flux has not found it healthy';

/** The release that had an absent target and has failed; or else those beside it that have installed nothing yet. */
function wouldBeMakers(draft: Draft, vertex: FluxVertex, target: Target): Vertex[] {
  const lister = draft.ownership.listedBy(target.id);
  if (lister && lister !== vertex && lister.target.kind === 'HelmRelease' && lister.progress?.failure) return [lister];
  return draft.ownership.appliedBy(vertex).flatMap(({ id }) => {
    const maker = draft.find(id);
    const flux = maker?.known?.flux;
    const fits = flux?.kind === 'HelmRelease' && releaseNamespace(flux) === target.namespace && !flux.kubeConfig;
    return maker && fits && flux.ready?.status !== 'True' && !draft.ownership.appliedBy(maker).length ? [maker] : [];
  });
}

/** A health check on something that is absent, or that cannot be seen. */
export function linkUnseen(draft: Draft, vertex: FluxVertex, target: Target, wait: Wait | undefined): void {
  const to = draft.vertex(target);
  const seen = wait?.named.get(target.id)?.status;
  const controllerSeesIt = !!seen && seen !== 'NotFound' && draft.world.mayLack(target);
  const saidAbsent =
    seen === 'NotFound' || (!!seen && saysKindUnknown(vertex.progress?.failure?.message ?? '', target.kind));
  const notFound = saidAbsent || (!!wait && draft.world.sight(target) === 'absent' && !controllerSeesIt);
  if (!wait || !(notFound || isSuspect(wait, target.id))) return void draft.link(vertex, to, 'healthCheck');
  const makers = notFound ? wouldBeMakers(draft, vertex, target) : [];
  for (const maker of makers)
    draft.link(vertex, maker, 'needs', { holds: true, reason: 'it has not installed what is health-checked' });
  if (makers.length) return void draft.link(vertex, to, 'healthCheck', { notFound, expected: true });
  // An operator may yet make it from one of the custom resources beside it.
  const mayMakeIt = (entry: Target) => entry.id === target.id || isCustomResource(entry) || isFluxKind(entry);
  const expected = notFound && !wait.failed && !wait.overrun && draft.ownership.appliedBy(vertex).some(mayMakeIt);
  draft.link(vertex, to, 'healthCheck', {
    ...holding(wait, target.id, notFound ? 'it does not exist' : BY_WORD),
    notFound,
    expected,
  });
}

export function linkRemote(
  draft: Draft,
  vertex: FluxVertex,
  kubeConfig: Target,
  explicit: readonly Target[],
  wait: Wait | undefined,
): void {
  const named = [...(wait?.named.values() ?? [])].map(({ target }) => target);
  for (const target of [...explicit, ...named]) {
    const claim = wait && isSuspect(wait, target.id) ? holding(wait, target.id, BY_WORD) : undefined;
    draft.link(vertex, remoteVertex(draft, target, kubeConfig), 'healthCheck', claim);
  }
}
