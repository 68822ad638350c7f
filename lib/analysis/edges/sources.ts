import { type FluxObject, hasStatus } from '../../flux/flux-object';
import { FLUX_KINDS } from '../../flux/kinds';
import { saysNotFound } from '../../flux/messages/errors';
import { isWaitForSource } from '../../flux/messages/gates';
import { chartSourceOf } from '../../flux/references';
import type { Target } from '../../kube/ref';
import { type EdgeSpec, type Hold, NOT_FOUND, TO_COME } from '../graph/edge-facts';
import { ClusterIndex } from '../index/cluster-index';
import type { FluxEntry, IndexedCluster } from '../index/index-cluster';
import { NOT_READY } from './holds';

const NO_ARTIFACT: Hold = { is: 'not-ready', reason: 'it has no artifact' };

function holdOfPresent(consumer: FluxObject, source: FluxObject): Hold | undefined {
  const lack = hasStatus(source) ? consumer.rules.gates.source(source, consumer) : undefined;
  return lack && (lack === 'no-artifact' ? NO_ARTIFACT : NOT_READY);
}

function holdOfUnseen(index: ClusterIndex, { ready }: FluxObject, source: Target): Hold | undefined {
  const message = ready?.status === 'False' && isWaitForSource(ready.reason, ready.message) ? ready.message : '';
  const notFound = saysNotFound(message, source.kind, source.name);
  const controllerSeesIt = message && !notFound && index.mayLack(source);
  if (index.presenceOf(source) === 'absent' && !controllerSeesIt) return NOT_FOUND;
  if (notFound) return { is: 'not-found', reason: 'Flux cannot find it' };
  return message ? { is: 'not-ready', reason: 'Flux says that it has no artifact' } : undefined;
}

/** The Flux object that declares an artifact which is not there yet. */
function generatorOf(index: ClusterIndex, artifact: Target): Target | undefined {
  if (index.presenceOf(artifact) === 'forbidden') return undefined;
  return FLUX_KINDS.filter(({ references }) => references.artifacts)
    .flatMap((kind) => index.inNamespace(kind, artifact.namespace))
    .find(({ flux }) => flux?.rules.references.artifacts?.(flux.spec, flux).some(({ id }) => id === artifact.id))
    ?.target;
}

function edgesToUnseen(index: ClusterIndex, flux: FluxObject, to: Target, atGates: boolean): EdgeSpec[] {
  const hold = atGates ? holdOfUnseen(index, flux, to) : undefined;
  const chartSource = chartSourceOf(flux, flux.spec);
  const mayCome = !flux.status.helmChart || hold?.is === 'not-found' || index.coverage.origin !== 'dump';
  // A release writes its HelmChart on every run, so an absent one holds nothing up. It stands in for the way to the source.
  if (chartSource && mayCome && (index.presenceOf(to) === 'absent' || !flux.ready))
    return [
      { to, type: 'source', facts: TO_COME },
      { from: to, to: chartSource, type: 'source' },
    ];
  const generator = generatorOf(index, to);
  if (!generator) return [{ to, type: 'source', hold }];
  return [
    { to, type: 'source', hold, facts: TO_COME },
    {
      from: to,
      to: generator,
      type: 'source',
      hold: { is: 'unless-ready', reason: 'it has not generated the artifact' },
    },
  ];
}

export function sourceEdges({ index }: IndexedCluster, { flux }: FluxEntry, atGates: boolean): EdgeSpec[] {
  const edges: EdgeSpec[] = [];
  for (const to of flux.sources) {
    const source = index.get(to.id);
    if (!source) edges.push(...edgesToUnseen(index, flux, to, atGates));
    else
      edges.push({ to, type: 'source', hold: atGates && source.flux ? holdOfPresent(flux, source.flux) : undefined });
  }
  return edges;
}
