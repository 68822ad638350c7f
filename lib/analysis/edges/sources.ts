import { trueCondition } from '../../kube/conditions';
import { at, records } from '../../kube/fields';
import { isOciHelmRepository, type FluxObject } from '../../flux/flux-object';
import { GENERATOR_GROUP } from '../../flux/kinds';
import { isWaitForSource, saysNotFound } from '../../flux/messages';
import type { Target } from '../../kube/ref';
import { chartSourceOf } from '../../flux/references';
import type { Draft } from '../tracers/graph-builder';
import type { Claim, FluxVertex, Vertex } from '../graph/graph';
import { NOT_READY } from './dependencies';

const NO_ARTIFACT: Claim = { holds: true, reason: 'it has no artifact' };

/** Most need only an artifact, however old. A release also needs its source's status to be current. */
function gateOnPresent(consumer: FluxObject, source: FluxObject): Claim | undefined {
  if (isOciHelmRepository(source)) return undefined;
  if (consumer.kind === 'ExternalArtifact') return source.ready?.status === 'True' ? undefined : NOT_READY;
  if (source.artifact === undefined) return NO_ARTIFACT;
  if (consumer.kind !== 'HelmRelease' || source.kind === 'ExternalArtifact') return undefined;
  const needsReady = consumer.object.apiVersion.endsWith('/v2beta1');
  const unfit = needsReady ? source.ready?.status !== 'True' : trueCondition(source.conditions, 'Stalled');
  return unfit || source.observedGeneration !== source.generation ? NOT_READY : undefined;
}

function gateOnUnseen(draft: Draft, { ready }: FluxObject, source: Target): Claim | undefined {
  const message = ready?.status === 'False' && isWaitForSource(ready.reason, ready.message) ? ready.message : '';
  const notFound = saysNotFound(message, source.kind, source.name);
  const controllerSeesIt = message && !notFound && draft.world.mayLack(source);
  if (draft.world.sight(source) === 'absent' && !controllerSeesIt)
    return { holds: true, notFound: true, reason: 'it does not exist' };
  return message
    ? { holds: true, notFound, reason: notFound ? 'Flux cannot find it' : 'Flux says that it has no artifact' }
    : undefined;
}

/** The release writes its HelmChart on every run, so an absent one holds nothing up. It stands in for the way to the source. */
function linkChartToCome(draft: Draft, release: FluxVertex, chart: Vertex, source: Target): void {
  draft.link(release, chart, 'source', { expected: true });
  draft.link(chart, draft.vertex(source), 'source');
}

/** An ExternalArtifact that is not there yet is waiting for the generator that declares it. */
function linkArtifactToCome(draft: Draft, artifact: Vertex): boolean {
  const { kind, namespace, name } = artifact.target;
  if (kind !== 'ExternalArtifact' || draft.world.sight(artifact.target) === 'forbidden') return false;
  const generator = draft.world
    .inNamespace({ group: GENERATOR_GROUP, kind: 'ArtifactGenerator' }, namespace)
    .find(({ object }) => records(at(object.spec, 'artifacts')).some((entry) => entry.name === name));
  if (generator)
    draft.link(artifact, draft.vertex(generator.target), 'source', {
      holds: 'unless-ready',
      reason: 'it has not made the artifact',
    });
  return !!generator;
}

export function linkSources(draft: Draft, vertex: FluxVertex, atGates: boolean): void {
  const { flux } = vertex.known;
  for (const source of flux.sources) {
    const to = draft.vertex(source);
    if (to.known) {
      draft.link(vertex, to, 'source', atGates && to.known.flux ? gateOnPresent(flux, to.known.flux) : undefined);
      continue;
    }
    const chartSource = chartSourceOf(flux, flux.spec);
    const claim = atGates ? gateOnUnseen(draft, flux, source) : undefined;
    const isToCome = !flux.status.helmChart || claim?.notFound || draft.world.coverage.origin !== 'dump';
    if (chartSource && isToCome && (draft.world.sight(source) === 'absent' || !flux.ready))
      linkChartToCome(draft, vertex, to, chartSource);
    else draft.link(vertex, to, 'source', { ...claim, expected: linkArtifactToCome(draft, to) });
  }
}
