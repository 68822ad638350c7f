import { duration } from '../../base/duration';
import { trueCondition } from '../../kube/conditions';
import { at, type Fields, fields, records, text } from '../../kube/fields';
import { CRD, type GroupKind, isDeployment, isJob, isKind, kindKey } from '../../kube/group-kind';
import type { KubeObject } from '../../kube/object';
import type { Ref } from '../../kube/ref';
import type { FluxObject } from '../flux-object';
import { HELM_GROUP } from '../groups';
import { isWaitFailure } from '../messages/health';
import { releaseError, staleManifest } from '../messages/release-errors';
import { parseRevision } from '../revision';
import { DEFAULT_MESSAGES, DEFAULT_PROGRESS } from './defaults';
import type { FluxKind, GateRules } from './flux-kind';
import { earlierReleaseFailure, helmActionOf, shownReleaseFailure } from './helm-failures';
import { HELM_CHART, isExternalArtifact } from './sources';

type Release = Pick<FluxObject, 'name' | 'namespace' | 'spec'>;

export const releaseNamespace = (flux: Release): string => text(flux.spec.targetNamespace) || flux.namespace;

/** The API of Flux 2.0 and 2.1, whose controller behaves differently. */
export const isFirstHelmApi = ({ object }: FluxObject): boolean => object.apiVersion.endsWith('/v2beta1');

const runningAction = ({ ready }: FluxObject) => /^Running '(\w+)'/.exec(ready?.message ?? '')?.[1];
const chartSourceRef = (spec: Fields) => at(spec, 'chart', 'spec', 'sourceRef');

/** From `spec.chart` it generates a HelmChart, beside that chart's source. */
function chartOf(spec: Fields, release: Ref): unknown[] {
  const { kind, name, namespace } = fields(chartSourceRef(spec));
  if (!text(kind) || !text(name)) return [spec.chartRef];
  return [{ kind: HELM_CHART.kind, namespace, name: `${release.namespace}-${release.name}` }];
}

/** Beside an artifact, it needs its source's status to be current. */
function sourceGate(source: FluxObject, release: FluxObject): ReturnType<GateRules['source']> {
  if (source.artifact === undefined) return 'no-artifact';
  if (isExternalArtifact(source)) return undefined;
  const unfit = isFirstHelmApi(release) ? source.ready?.status !== 'True' : trueCondition(source.conditions, 'Stalled');
  return unfit || source.observedGeneration !== source.generation ? 'not-ready' : undefined;
}

function installedVersion({ status }: FluxObject): string {
  const installed = records(status.history).find(
    (entry) => entry.status === 'deployed' || entry.status === 'superseded',
  );
  return text(installed?.chartVersion ?? status.lastAppliedRevision);
}

/** The version of a chart from an OCI artifact ends in the start of its digest, unless a feature gate turns that off. */
function isChartOf(version: string, offered: string): boolean {
  const [digest, start] = [parseRevision(offered).digest, /\+([0-9a-f]{12})$/.exec(version)?.[1]];
  if (digest && start) return digest.startsWith(start);
  return offered === version || offered.split('@')[0] === version.split('+')[0];
}

export const HELM_RELEASE: FluxKind = {
  group: HELM_GROUP,
  kind: 'HelmRelease',
  resource: 'helmreleases',
  shortNames: ['hr'],
  controller: 'helm-controller',
  references: { dependsOn: 'own-kind', sources: chartOf, indirectSource: chartSourceRef },
  gates: { source: sourceGate, comparesRevisions: false },
  applies: {
    ownerLabel: HELM_GROUP,
    pruneOptOut: 'annotate them with helm.sh/resource-policy: keep',
    waits: (spec, status) => at(spec, helmActionOf(status), 'disableWait') !== true,
    skips: ({ spec, status }, target, object) =>
      (isJob(target) && at(spec, helmActionOf(status), 'disableWaitForJobs') === true) ||
      (isDeployment(target) && at(object.spec, 'paused') === true),
    expressionsSince: 8,
    // Helm never changes or prunes the CRDs of a chart.
    sharesOwnership: (id) => id.startsWith(`${kindKey(CRD)}/`),
  },
  prunes: () => true,
  progress: {
    ...DEFAULT_PROGRESS,
    timeout: (object, interval) =>
      duration(at(object.spec, helmActionOf(fields(object.status)), 'timeout')) ??
      DEFAULT_PROGRESS.timeout(object, interval),
    // Its hooks have the timeout once more.
    overrun: ({ timeout }) => timeout,
    // One that passes its gates with no retries left stalls again, and leaves Ready at Unknown.
    isAtWork: ({ ready, conditions }) =>
      ready?.status === 'Unknown' &&
      !(trueCondition(conditions, 'Stalled') && !trueCondition(conditions, 'Reconciling')),
    // Before Flux 2.2 it does not say how far it has come.
    isCheckingHealth: ({ ready }) =>
      /^Running '(install|upgrade)' action|^[Rr]econciliation in progress/.test(ready?.message ?? ''),
    mayBeRoutine: () => false,
    revision: installedVersion,
    isAtRevision: isChartOf,
    shownFailure: shownReleaseFailure,
    earlierFailure: earlierReleaseFailure,
  },
  messages: {
    ...DEFAULT_MESSAGES,
    isHealthFailure: (_, { reason, message, remedy }) =>
      !remedy && (reason === 'InstallFailed' || reason === 'UpgradeFailed') && isWaitFailure(message),
    errors: [staleManifest, ...DEFAULT_MESSAGES.errors, releaseError],
    readyVerb: 'Installed',
    atWork: (flux) => `Running Helm ${runningAction(flux) ?? helmActionOf(flux.status)}`,
  },
  commands: { noun: 'hr', takesWithSource: true, forceFlag: '--force', resets: true },
};

export const isHelmRelease = (ref: GroupKind): boolean => isKind(ref, HELM_RELEASE);

export const HOOK_ANNOTATION = 'helm.sh/hook';

/** The moments at which Helm runs an object as a hook. Empty for an ordinary object. */
export const hookEventsOf = ({ metadata }: KubeObject): string[] =>
  text(at(metadata.annotations, HOOK_ANNOTATION))
    .split(',')
    .map((event) => event.trim())
    .filter(Boolean);

export const releaseName = ({ spec, name }: Release): string =>
  text(spec.releaseName) || (text(spec.targetNamespace) ? `${text(spec.targetNamespace)}-${name}` : name);
