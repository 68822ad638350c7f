import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { at, records } from '../../../lib/kube/fields';
import type { KubeObject } from '../../../lib/kube/object';
import { idOfObject } from '../../../lib/kube/ref';
import { until } from '../until';
import { addressBook } from './addresses';
import type { ControlPlane } from './control-plane';
import { extensionCrds, isCrd } from './crds';

const without = (object: object, ...keys: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

const withoutStatus = (object: KubeObject, ...metadata: string[]) => ({
  ...without(object, 'status'),
  metadata: without(object.metadata, 'resourceVersion', ...metadata),
});

const isNamespace = (object: KubeObject) => object.kind === 'Namespace';

/** Does the work of the controllers that do not run: puts objects in, and gives them their statuses. */
export function createLoader({ request, etcd }: ControlPlane) {
  const addressOf = addressBook(request);
  const limit = pLimit(16);
  const loaded = new Map<string, KubeObject>();
  const namespaces = new Set(['default', 'kube-system']);

  async function writeStatus(object: KubeObject) {
    const patch = [{ op: 'add', path: '/status', value: object.status ?? {} }];
    const { path } = await addressOf(object);
    await request('PATCH', `${path}/status?fieldManager=controller`, patch, 'application/json-patch+json');
    const before = loaded.get(idOfObject(object));
    if (before) loaded.set(idOfObject(object), { ...before, status: object.status });
  }

  async function apply(object: KubeObject) {
    const body = withoutStatus(object, 'uid', 'creationTimestamp', 'generation', 'managedFields');
    const { path } = await addressOf(object);
    return request<KubeObject>('PATCH', `${path}?fieldManager=test&force=true`, body, 'application/apply-patch+yaml');
  }

  async function define(crd: KubeObject) {
    await apply(crd);
    const { path } = await addressOf(crd);
    await until(`${crd.metadata.name} is established`, async () =>
      records(at(await request('GET', path), 'status', 'conditions')).some(
        ({ type, status }) => type === 'Established' && status === 'True',
      ),
    );
  }

  async function put(object: KubeObject) {
    const { etcdKey, hasStatus } = await addressOf(object);
    const before = loaded.get(idOfObject(object));
    if (!before || !hasStatus || !isDeepStrictEqual(withoutStatus(before), withoutStatus(object))) {
      // The API would assign a new uid, generation and creation time, so a recorded object is restored as a backup is.
      // A Pod is born with a status, a part of which cannot change.
      const status = hasStatus && object.kind !== 'Pod' ? before?.status : object.status;
      if (object.metadata.uid) await etcd.put(etcdKey, { ...withoutStatus(object), status });
      else await apply(object);
    }
    loaded.set(idOfObject(object), object);
    if (hasStatus && (object.status ?? before?.status)) {
      // The server reads from a cache, which learns of a restored or new object a moment later.
      await until(`${idOfObject(object)} takes its status`, () => writeStatus(object).then(() => true));
    }
  }

  async function load(objects: readonly KubeObject[]) {
    await limit.map([...extensionCrds(objects), ...objects.filter(isCrd)], async (crd) => {
      await define(crd);
      loaded.set(idOfObject(crd), crd);
    });
    await limit.map(objects.filter(isNamespace), async (object) => {
      await put(object);
      namespaces.add(object.metadata.name);
    });
    await limit.map(new Set(objects.flatMap((object) => object.metadata.namespace ?? [])), async (name) => {
      if (!namespaces.has(name)) await apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
      namespaces.add(name);
    });
    await limit.map(
      objects.filter((object) => !isCrd(object) && !isNamespace(object)),
      put,
    );
  }

  async function remove(objects: readonly KubeObject[]) {
    // Through the API, finalizers that nothing removes would keep them.
    await limit.map(objects, async (object) => {
      if (!isCrd(object)) await etcd.remove((await addressOf(object)).etcdKey);
      if (isNamespace(object)) namespaces.delete(object.metadata.name);
      loaded.delete(idOfObject(object));
    });
    await limit.map(objects.filter(isCrd), async (crd) => {
      const { path } = await addressOf(crd);
      await request('DELETE', path);
      const isGone = (error: { status?: number }) => error.status === 404;
      await until(`${crd.metadata.name} is gone`, () => request('GET', path).then(() => false, isGone));
    });
  }

  return { load, remove, writeStatus, define, addressOf, loaded: () => [...loaded.values()] };
}
