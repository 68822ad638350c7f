import { randomUUID } from 'node:crypto';
import { idOfObject } from '../../lib/kube/ref';
import type { KubeObject } from '../../lib/kube/object';
import { startControlPlane, type ControlPlaneOptions } from './kube/control-plane';
import { fluxCrds } from './kube/crds';
import { createLoader } from './kube/loader';
import { grant, type Grant } from './kube/rbac';
import { recordedCase } from './kube/recorded-case';
import { hasTools } from './tools';

export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;

/** Fields of a kubeconfig's entries, as kubectl spells them. */
export interface KubeconfigParts {
  readonly cluster?: object;
  readonly user?: object;
  readonly context?: object;
  readonly name?: string;
}

export const hasApiServer = () => hasTools('kube-apiserver', 'etcd', 'flux');

/** A real API server with RBAC and, unless `flux` is false, the Flux CRDs. Share one between the tests of a file. */
export async function startApiServer({ flux = true, ...options }: ControlPlaneOptions & { flux?: boolean } = {}) {
  const plane = await startControlPlane(options);
  const loader = createLoader(plane);
  let currentCase: readonly KubeObject[] = [];

  /** The path of a new kubeconfig. Its one context is named `test` unless `name` says. */
  function writeKubeconfig({ cluster, user, context, name = 'test' }: KubeconfigParts): string {
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server: plane.url, 'certificate-authority': plane.caFile, ...cluster } }],
      users: [{ name, user: user ?? { token: plane.tokenOf('admin') } }],
      contexts: [{ name, context: { cluster: name, user: name, ...context } }],
    };
    return plane.write(`kubeconfig-${randomUUID()}`, JSON.stringify(config));
  }

  /** Makes the ServiceAccount if need be. */
  async function serviceAccountToken(namespace: string, name: string): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}`;
    const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { namespace, name } };
    await plane.request('GET', path).catch(() => loader.load([account]));
    return (await plane.request<{ status: { token: string } }>('POST', `${path}/token`, { spec: {} })).status.token;
  }

  /** Takes the place of the case before, and returns the objects as loaded: their times are moved up to now. */
  async function loadCase(name: string, file = 'cluster'): Promise<KubeObject[]> {
    const objects = recordedCase(name, file);
    const ids = new Set(objects.map(idOfObject));
    await loader.load(objects);
    await loader.remove(currentCase.filter((object) => !ids.has(idOfObject(object))));
    currentCase = objects;
    return objects;
  }

  async function installFlux() {
    await Promise.all(fluxCrds().map(loader.define));
  }

  try {
    if (flux) await installFlux();
  } catch (error) {
    await plane.stop();
    throw error;
  }

  return {
    ...plane,
    kubeconfig: writeKubeconfig({}),
    writeKubeconfig,
    kubeconfigFor: (user: string) => writeKubeconfig({ user: { token: plane.tokenOf(user) } }),
    serviceAccountToken,
    serviceAccountKubeconfig: async (namespace: string, name: string) =>
      writeKubeconfig({ user: { token: await serviceAccountToken(namespace, name) } }),
    installFlux,
    loadCase,
    load: loader.load,
    writeStatus: loader.writeStatus,
    remove: loader.remove,
    pathOf: async (object: KubeObject) => (await loader.addressOf(object)).path,
    /** Removes all that `load` and `loadCase` put in. */
    async clear() {
      currentCase = [];
      await loader.remove(loader.loaded());
    },
    async grant(rights: Grant) {
      const { namespace: name } = rights;
      const namespace = name && { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
      if (namespace) await plane.request('GET', `/api/v1/namespaces/${name}`).catch(() => loader.load([namespace]));
      return grant(plane.request, rights);
    },
  };
}
