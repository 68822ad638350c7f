import { at, fields, isFields, records, text, type Fields } from './fields';
import type { KubeObject } from './object';

export function pick(from: unknown, names: readonly string[]): Record<string, unknown> {
  const source = fields(from);
  const kept: Record<string, unknown> = {};
  for (const name of names) if (source[name] != null) kept[name] = source[name];
  return kept;
}

const statusOf = ({ status }: KubeObject): Fields => (isFields(status) ? { status } : {});
const images = (containers: unknown) => records(containers).map((container) => pick(container, ['name', 'image']));

/** Of a Pod's volumes, those that come from claims. */
function claimedVolumes(podSpec: unknown): Fields {
  const volumes = records(at(podSpec, 'volumes')).flatMap(({ name, persistentVolumeClaim, ephemeral }): Fields[] => {
    if (persistentVolumeClaim) return [{ name, persistentVolumeClaim: pick(persistentVolumeClaim, ['claimName']) }];
    return ephemeral ? [{ name, ephemeral: {} }] : [];
  });
  return volumes.length ? { volumes } : {};
}

function claimTemplates(spec: unknown): Fields {
  const templates = records(at(spec, 'volumeClaimTemplates')).map(({ metadata }) => ({
    metadata: pick(metadata, ['name']),
  }));
  return templates.length ? { volumeClaimTemplates: templates } : {};
}

/** Its heartbeats would make every Node change every few minutes. */
function node({ status }: KubeObject): Fields {
  const conditions = records(at(status, 'conditions'))
    .filter(({ type }) => type === 'Ready')
    .map((condition) => pick(condition, ['type', 'status', 'reason', 'message', 'lastTransitionTime']));
  return { status: { conditions } };
}

function workload(object: KubeObject): Fields {
  const template = at(object.spec, 'template');
  return {
    spec: {
      ...pick(object.spec, [
        'replicas',
        'selector',
        'paused',
        'suspend',
        'progressDeadlineSeconds',
        'podManagementPolicy',
        'strategy',
        'updateStrategy',
        'ttlSecondsAfterFinished',
      ]),
      template: {
        metadata: pick(at(template, 'metadata'), ['labels']),
        spec: { containers: images(at(template, 'spec', 'containers')), ...claimedVolumes(at(template, 'spec')) },
      },
      ...claimTemplates(object.spec),
    },
    ...statusOf(object),
  };
}

function pod({ spec, status }: KubeObject): Fields {
  const containers = (name: string) =>
    records(at(status, name)).map((entry) =>
      pick(entry, ['name', 'image', 'ready', 'restartCount', 'state', 'lastState']),
    );
  return {
    spec: {
      containers: images(at(spec, 'containers')),
      initContainers: images(at(spec, 'initContainers')),
      ...pick(spec, ['nodeName']),
      ...claimedVolumes(spec),
    },
    status: {
      ...pick(status, ['phase', 'reason', 'message', 'conditions']),
      containerStatuses: containers('containerStatuses'),
      initContainerStatuses: containers('initContainerStatuses'),
    },
  };
}

function event(object: KubeObject): Fields {
  const revision = at(object.metadata, 'annotations', 'kustomize.toolkit.fluxcd.io/revision') ?? object.revision;
  return {
    ...pick(object, ['type', 'reason', 'count', 'firstTimestamp', 'lastTimestamp', 'eventTime', 'series']),
    involvedObject: pick(object.involvedObject ?? object.regarding, ['apiVersion', 'kind', 'namespace', 'name']),
    message: text(object.message ?? object.note),
    ...(typeof revision === 'string' && { revision }),
  };
}

function definition({ spec, status }: KubeObject): Fields {
  if (!isFields(spec)) return {};
  const versions = records(spec.versions).map((version) => pick(version, ['name', 'served']));
  return {
    spec: { ...pick(spec, ['group', 'scope']), names: pick(spec.names, ['kind', 'plural']), versions },
    ...(isFields(status) && { status: pick(status, ['conditions']) }),
  };
}

/** What is kept of built-in kinds beside their metadata. Of any other, only the status. */
export const BUILT_IN_SHAPES: Readonly<Record<string, (object: KubeObject) => Fields>> = {
  Deployment: workload,
  StatefulSet: workload,
  DaemonSet: workload,
  ReplicaSet: workload,
  Job: workload,
  Pod: pod,
  Event: event,
  CustomResourceDefinition: definition,
  Node: node,
  PersistentVolumeClaim: (object) => ({
    ...(isFields(object.spec) && { spec: pick(object.spec, ['storageClassName', 'volumeName']) }),
    ...statusOf(object),
  }),
  StorageClass: (object) => pick(object, ['provisioner', 'volumeBindingMode']),
  Service: (object) => ({
    spec: pick(object.spec, ['type', 'clusterIP', 'externalIPs', 'selector']),
    ...statusOf(object),
  }),
};
