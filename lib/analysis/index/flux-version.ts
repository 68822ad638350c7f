import { perObject } from '../../base/collections';
import type { FluxObject } from '../../flux/flux-object';
import { HELM_RELEASE, isFirstHelmApi } from '../../flux/kinds/helm-release';
import { at, text } from '../../kube/fields';
import { core } from '../../kube/group-kind';
import { ClusterIndex } from './cluster-index';
import { controllersIn } from './controllers';
import type { IndexedObject } from './indexed-object';

const NEWEST = 9;

function minorInLabels({ object: { metadata } }: IndexedObject): string | undefined {
  if (at(metadata.labels, 'app.kubernetes.io/part-of') !== 'flux') return undefined;
  return /^v2\.(\d+)\./.exec(text(at(metadata.labels, 'app.kubernetes.io/version')))?.[1];
}

/** The minor version of Flux 2 that runs here, as near as can be told. Where it cannot, a recent one. */
export const fluxMinor = perObject((index: ClusterIndex): number => {
  if (index.coverage.origin === 'repository') return NEWEST;
  const running = controllersIn(index).find(({ name }) => name === HELM_RELEASE.controller) ?? controllersIn(index)[0];
  if (running?.fluxMinor !== undefined) return running.fluxMinor;
  const someRelease = (test: (release: FluxObject) => unknown) =>
    index.someOfKind(HELM_RELEASE, ({ flux }) => flux && test(flux));
  const everyRelease = (test: (release: FluxObject) => boolean) =>
    !someRelease((release) => !test(release)) && someRelease(test);
  if (everyRelease(isFirstHelmApi)) return 1;
  if (everyRelease(({ object }) => object.apiVersion.endsWith('/v2beta2'))) return 2;
  const [labelled] = index.ofKind(core('Namespace'), minorInLabels).map(minorInLabels);
  const minor = labelled ? Number(labelled) : NEWEST;
  if (someRelease(({ inventory }) => inventory)) return Math.max(minor, 8);
  return someRelease(({ ready }) => ready?.status === 'True') ? Math.min(minor, 7) : minor;
});
