// Workloads with Pods, and the claims and Nodes behind them.
import { ago, condition, deployment, hr, inventory, live, notReady, object, pod, READY, STALLED } from './objects';

const READ = ['Pod', 'Event', 'PersistentVolumeClaim', 'StorageClass.storage.k8s.io', 'Node', 'StatefulSet.apps'];

export const withPods = (objects, kinds = {}) =>
  live(objects, { kinds: { ...Object.fromEntries(READ.map((key) => [key, { status: 'read' }])), ...kinds } });

export const aged = (given, seconds) => ({
  ...given,
  metadata: { ...given.metadata, creationTimestamp: ago(seconds) },
});

export const event = ({ apiVersion, kind, metadata }, reason, message, type = 'Warning') => ({
  ...object('v1', 'Event', `${metadata.name}.${reason}`),
  involvedObject: { apiVersion, kind, namespace: metadata.namespace, name: metadata.name },
  type,
  reason,
  message,
  lastTimestamp: ago(5),
});

/** A Deployment that is not ready, and its Pod. */
export function app(name, { spec = {}, container = undefined, status = {}, metadata = {} } = {}) {
  const own = pod(name, container, metadata, status);
  return [deployment(name, false), { ...own, spec: { ...own.spec, ...spec } }];
}

export const unschedulable = (why) => ({
  conditions: [condition('PodScheduled', 'False', 'Unschedulable', `0/3 nodes are available: ${why}.`)],
});

export const readyRelease = (name, ...applied) => hr(name, {}, { ...READY, ...inventory(...applied) });

export const installing = (name, ...applied) =>
  hr(
    name,
    {},
    {
      observedGeneration: -1,
      conditions: [condition('Ready', 'Unknown', 'Progressing', "Running 'install' action with timeout of 5m0s")],
      ...inventory(...applied),
    },
  );

export const timedOut = (name, ...applied) =>
  hr(
    name,
    {},
    {
      ...notReady(
        'InstallFailed',
        `Helm install failed for release ns/${name} with chart c@1: context deadline exceeded`,
        STALLED,
      ),
      observedGeneration: 1,
      ...inventory(...applied),
    },
  );
