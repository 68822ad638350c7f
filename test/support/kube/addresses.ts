import { groupOf, isBuiltIn } from '../../../lib/kube/group-kind';
import type { KubeObject } from '../../../lib/kube/object';
import { until } from '../until';
import type { ControlPlane } from './control-plane';

interface Resource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

export interface Address {
  readonly path: string;
  readonly etcdKey: string;
  readonly hasStatus: boolean;
}

const ETCD_FOLDERS: Record<string, string> = {
  services: 'services/specs',
  endpoints: 'services/endpoints',
  ingresses: 'ingress',
};

/** Finds where objects live, in the API and in etcd. It waits for a kind whose CRD is new. */
export function addressBook(request: ControlPlane['request']) {
  const served = new Map<string, Promise<Resource[]>>();

  return async function addressOf({ apiVersion, kind, metadata }: KubeObject): Promise<Address> {
    const group = groupOf(apiVersion);
    const root = group ? `/apis/${apiVersion}` : '/api/v1';
    const isKind = (resource: Resource) => resource.kind === kind && !resource.name.includes('/');
    const discover = async () => {
      const { resources } = await request<{ resources: Resource[] }>('GET', root);
      return resources.some(isKind) ? resources : undefined;
    };
    const key = `${apiVersion} ${kind}`;
    if (!served.has(key)) served.set(key, until(`${key} is served`, discover));
    const resources = await served.get(key)!;

    const { name, namespaced } = resources.find(isKind)!;
    const namespace = namespaced ? (metadata.namespace ?? 'default') : '';
    const folder = isBuiltIn(group) ? (ETCD_FOLDERS[name] ?? name) : `${group}/${name}`;
    return {
      path: `${root}${namespace && `/namespaces/${namespace}`}/${name}/${encodeURIComponent(metadata.name)}`,
      etcdKey: ['/registry', folder, namespace, metadata.name].filter(Boolean).join('/'),
      hasStatus: resources.some((resource) => resource.name === `${name}/status`),
    };
  };
}
