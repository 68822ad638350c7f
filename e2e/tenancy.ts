import type { ApiServer } from '../test/support/api-server';
import { mayRead, READ_CASES } from '../test/support/kube/rbac';
import { tenantCluster } from '../test/support/tenant-cluster';

/**
 * Fills the API server with `tenantCluster` alone. The group `operators` may read every kind in it, by no wildcard, and the
 * group `shop` its own namespace. Holdup may read the same kinds and ask for access reviews.
 */
export async function startTenancy(api: ApiServer) {
  await api.clear();
  const reviews = { ...mayRead(['authorization.k8s.io'], ['subjectaccessreviews']), verbs: ['create'] };
  await api.load(tenantCluster());
  await api.grant({ user: 'holdup', rules: [...READ_CASES, reviews] });
  await api.grant({ group: 'operators' });
  await api.grant({ group: 'shop', namespace: 'shop' });
  return { api, flags: ['--kubeconfig', api.kubeconfigFor('holdup'), '--metrics-port', '0'], stop: api.clear };
}

export type Tenancy = Awaited<ReturnType<typeof startTenancy>>;
