import type { ClusterEvent } from './events';
import { at, integer, records, text } from './fields';
import { core, type GroupKind, isKind } from './group-kind';
import type { KubeObject } from './object';

export const CLAIM = core('PersistentVolumeClaim');
export const STORAGE_CLASS: GroupKind = { group: 'storage.k8s.io', kind: 'StorageClass' };

export const isClaim = (kind: GroupKind): boolean => isKind(kind, CLAIM);

const DEFAULT_CLASS = 'storageclass.kubernetes.io/is-default-class';
const BETA_CLASS = 'volume.beta.kubernetes.io/storage-class';
const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

/** The annotations that are read here. */
export const STORAGE_ANNOTATIONS: readonly string[] = [DEFAULT_CLASS, BETA_CLASS, SELECTED_NODE];

const annotation = ({ metadata }: KubeObject, name: string) => at(metadata.annotations, name);

/** Undefined where the claim leaves it to the default class; empty where it asks for a volume without a class. */
export function classNameOf(claim: KubeObject): string | undefined {
  const name = annotation(claim, BETA_CLASS) ?? at(claim.spec, 'storageClassName');
  return typeof name === 'string' ? name : undefined;
}

/** The scheduler has chosen a node for its first Pod. */
export const hasSelectedNode = (claim: KubeObject): boolean => !!annotation(claim, SELECTED_NODE);
export const isDefaultClass = (storageClass: KubeObject): boolean => annotation(storageClass, DEFAULT_CLASS) === 'true';
export const bindsLate = (storageClass: KubeObject): boolean =>
  storageClass.volumeBindingMode === 'WaitForFirstConsumer';
export const provisionsNothing = ({ provisioner }: KubeObject): boolean =>
  provisioner === 'kubernetes.io/no-provisioner';

const claimsNamedIn = (podSpec: unknown) =>
  records(at(podSpec, 'volumes')).flatMap((volume) => text(at(volume, 'persistentVolumeClaim', 'claimName')) || []);

export const claimsOfPod = ({ spec, metadata }: KubeObject): string[] => [
  ...claimsNamedIn(spec),
  ...records(at(spec, 'volumes')).flatMap(({ name, ephemeral }) => (ephemeral ? `${metadata.name}-${text(name)}` : [])),
];

export const hasClaims = ({ spec }: KubeObject): boolean =>
  claimsNamedIn(at(spec, 'template', 'spec')).length + records(at(spec, 'volumeClaimTemplates')).length > 0;

/** Whether a workload's template names the claim, or one of its `volumeClaimTemplates` makes it for a present replica. */
export function usesClaim({ spec, metadata }: KubeObject, claim: string): boolean {
  if (claimsNamedIn(at(spec, 'template', 'spec')).includes(claim)) return true;
  const [, prefix, ordinal] = /^(.+)-(\d+)$/.exec(claim) ?? [];
  return (
    Number(ordinal) < (integer(at(spec, 'replicas')) ?? 1) &&
    records(at(spec, 'volumeClaimTemplates')).some(
      (template) => prefix === `${text(at(template, 'metadata', 'name'))}-${metadata.name}`,
    )
  );
}

// What the Events of claims and Pods say.

export const saysClassNotFound = ({ message }: ClusterEvent): boolean =>
  /storageclass\.storage\.k8s\.io "[^"]+" not found/.test(message);

export const saysProvisioningFailed = (event: ClusterEvent): boolean =>
  event.reason === 'ProvisioningFailed' && !saysClassNotFound(event);

/** A CSI driver answers so while it is still at work. */
export const saysStillProvisioning = ({ message }: ClusterEvent): boolean =>
  /code = (DeadlineExceeded|Aborted|Unavailable)\b/.test(message);

export const saysBindsLate = ({ reason }: ClusterEvent): boolean =>
  reason === 'WaitForFirstConsumer' || reason === 'WaitForPodScheduled';

export const saysPodAwaited = ({ reason }: ClusterEvent): boolean => reason === 'WaitForPodScheduled';

export const saysMountFailed = ({ reason, message }: ClusterEvent, volume: string): boolean =>
  ['FailedAttachVolume', 'FailedMount', 'FailedMapVolume'].includes(reason) && message.includes(`volume "${volume}"`);

export const saysAttachedElsewhere = ({ message }: ClusterEvent): boolean => message.includes('Multi-Attach error');
