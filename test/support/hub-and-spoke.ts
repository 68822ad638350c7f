import { coverageOfDump, observedAtOf } from '@/lib/flux/dump-coverage';
import { isFluxKind } from '@/lib/flux/kinds';
import { trim } from '@/lib/flux/trim';
import { refOf } from '@/lib/kube/ref';
import { analyseTrimmed, caseObjects } from './cases';

const appliesFlux = (object) => object.status?.inventory?.entries.some(({ id }) => id.includes('.fluxcd.io_'));
const isInHub = (object) =>
  isFluxKind(refOf(object)) ||
  object.metadata.labels?.['app.kubernetes.io/part-of'] === 'flux' ||
  /fluxcd\.io/.test(object.involvedObject?.apiVersion ?? '');

/** One cluster's objects as a hub and a spoke would hold them. Each applier of workloads gets the kubeConfig `spoke`. */
export function splitIntoHubAndSpoke(objects) {
  const isRemote = (object) =>
    ['Kustomization', 'HelmRelease'].includes(object.kind) && !appliesFlux(object) && !object.spec.kubeConfig;
  const kubeConfig = { secretRef: { name: 'spoke' } };
  return {
    hub: objects
      .filter(isInHub)
      .map((object) => (isRemote(object) ? { ...object, spec: { ...object.spec, kubeConfig } } : object)),
    spoke: objects.filter((object) => !isInHub(object)),
    kubeConfigs: [...new Set<string>(objects.filter(isRemote).map(({ metadata }) => `${metadata.namespace}/spoke`))],
  };
}

/** The hub's Report of a case, while its spoke `edge` answers and once it has stopped. */
export function hubReports(name) {
  const { hub, spoke, kubeConfigs } = splitIntoHubAndSpoke(caseObjects(name).flatMap((each) => trim(each) ?? []));
  const coverage = { ...coverageOfDump([...hub, ...spoke]), origin: 'cluster' };
  const reportWith = (read) =>
    analyseTrimmed(hub, { coverage, now: observedAtOf(hub), spokes: [{ context: 'edge', kubeConfigs, read }] }).report;
  return { spokeRead: reportWith({ objects: spoke, coverage }), spokeSilent: reportWith(undefined) };
}
