import { perObject } from '../../base/collections';
import { HELM_RELEASE, isFirstHelmApi } from '../../flux/kinds/helm-release';
import { at, text } from '../../kube/fields';
import { core } from '../../kube/group-kind';
import { ClusterIndex } from './cluster-index';
import { controllersIn } from './controllers';

const NEWEST = 9;

/** The minor version of Flux 2 that runs here, as near as can be told. Where it cannot, a recent one. */
export const fluxMinor = perObject((index: ClusterIndex): number => {
  if (index.coverage.origin === 'repository') return NEWEST;
  const running = controllersIn(index).find(({ name }) => name === HELM_RELEASE.controller) ?? controllersIn(index)[0];
  if (running?.fluxMinor !== undefined) return running.fluxMinor;
  const releases = index.fluxObjects.filter(({ rules }) => rules === HELM_RELEASE);
  if (releases.length && releases.every(isFirstHelmApi)) return 1;
  if (releases.length && releases.every(({ object }) => object.apiVersion.endsWith('/v2beta2'))) return 2;
  const labelled = index.ofKind(core('Namespace')).flatMap(({ object: { metadata } }) => {
    const isFlux = at(metadata.labels, 'app.kubernetes.io/part-of') === 'flux';
    return (isFlux && /^v2\.(\d+)\./.exec(text(at(metadata.labels, 'app.kubernetes.io/version')))?.[1]) || [];
  });
  const minor = labelled.length ? Number(labelled[0]) : NEWEST;
  if (releases.some((release) => release.inventory)) return Math.max(minor, 8);
  return releases.some((release) => release.ready?.status === 'True') ? Math.min(minor, 7) : minor;
});
