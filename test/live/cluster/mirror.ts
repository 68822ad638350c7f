import { KubeConfig, makeInformer, type KubernetesListObject, type KubernetesObject } from '@kubernetes/client-node';
import type { RecordedEvent } from '@/lib/inputs/recording';
import { at, records, text } from '@/lib/kube/fields';
import { groupOf, kindKey } from '@/lib/kube/group-kind';
import type { KubeObject } from '@/lib/kube/object';
import { idOfObject } from '@/lib/kube/ref';
import type { ControlPlane } from '../../support/kube/control-plane';

/** Every kind that a story touches, except Secrets. */
const BUILT_IN: Record<string, readonly string[]> = {
  v1: [
    ...['ConfigMap', 'Event', 'Namespace', 'Node', 'PersistentVolume', 'PersistentVolumeClaim', 'Pod'],
    ...['ResourceQuota', 'Service', 'ServiceAccount'],
  ],
  'apps/v1': ['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'],
  'batch/v1': ['CronJob', 'Job'],
  'rbac.authorization.k8s.io/v1': ['RoleBinding'],
  'storage.k8s.io/v1': ['StorageClass'],
  'apiextensions.k8s.io/v1': ['CustomResourceDefinition'],
};

const pluralOf = (kind: string) => kind.toLowerCase() + (kind.endsWith('s') ? 'es' : 's');

/** The cluster's objects by id, kept up to date by watches that owe nothing to Holdup's. */
export async function startMirror(kubeconfig: string, request: ControlPlane['request']) {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  const objects = new Map<string, KubeObject>();
  const watches = new Map<string, () => Promise<void>>();
  let events: RecordedEvent[] = [];

  function take(type: RecordedEvent['type'], object: KubeObject) {
    if (object.metadata.namespace === 'kube-system') return;
    events.push({ at: Date.now(), type, object });
    if (type === 'DELETED') objects.delete(idOfObject(object));
    else objects.set(idOfObject(object), object);
    if (object.kind === 'CustomResourceDefinition' && type !== 'DELETED') {
      const version = records(at(object.spec, 'versions')).find(({ storage }) => storage);
      const name = (field: string) => text(at(object.spec, 'names', field));
      void watch(`${text(at(object.spec, 'group'))}/${text(version?.name)}`, name('kind'), name('plural'));
    }
  }

  async function watch(apiVersion: string, kind: string, plural: string) {
    const path = `${apiVersion === 'v1' ? '/api' : '/apis'}/${apiVersion}/${plural}`;
    if (watches.has(path)) return;
    const informer = makeInformer(config, path, () => request<KubernetesListObject<KubernetesObject>>('GET', path));
    // The items of a list do not name their kind.
    const as = (type: RecordedEvent['type']) => (item: KubernetesObject) =>
      take(type, { apiVersion, kind, ...item } as KubeObject);
    informer.on('add', as('ADDED'));
    informer.on('update', as('MODIFIED'));
    informer.on('delete', as('DELETED'));
    // A CRD is not served for a moment after it is made, and no longer once a story has removed it.
    const retry = () => void setTimeout(() => watches.has(path) && informer.start().catch(retry), 500);
    informer.on('error', retry);
    watches.set(path, () => informer.stop());
    await informer.start().catch(retry);
  }

  const builtIn = Object.entries(BUILT_IN).flatMap(([version, kinds]) => kinds.map((kind) => [version, kind] as const));
  await Promise.all(builtIn.map(([apiVersion, kind]) => watch(apiVersion, kind, pluralOf(kind))));

  return {
    objects: objects as ReadonlyMap<string, KubeObject>,
    kinds: builtIn.map(([apiVersion, kind]) => kindKey({ group: groupOf(apiVersion), kind })),
    /** A list that starts with all that is there, and grows with each change. */
    record(): readonly RecordedEvent[] {
      events = [...objects.values()].map((object) => ({ at: 0, type: 'ADDED', object }));
      return events;
    },
    async stop() {
      const stops = [...watches.values()];
      watches.clear();
      await Promise.all(stops.map((stop) => stop()));
    },
  };
}
