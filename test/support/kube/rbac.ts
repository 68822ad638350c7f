import { randomUUID } from 'node:crypto';
import { FLUX_KINDS } from '../../../lib/flux/kinds';
import { until } from '../until';
import type { ControlPlane } from './control-plane';

export interface Rule {
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly verbs: readonly string[];
  readonly resourceNames?: readonly string[];
}

export type Grant = ({ user: string; group?: never } | { group: string; user?: never }) & {
  /** Without one, the whole cluster. */
  readonly namespace?: string;
  readonly rules?: readonly Rule[];
};

export const mayRead = (apiGroups: readonly string[], resources: readonly string[] = ['*']): Rule => ({
  apiGroups,
  resources,
  verbs: ['get', 'list', 'watch'],
});

export const READ_FLUX = mayRead([...new Set(FLUX_KINDS.map(({ group }) => group))]);

/** Every kind that the recorded cases hold. */
export const READ_CASES: readonly Rule[] = [
  READ_FLUX,
  mayRead([''], ['pods', 'events', 'configmaps', 'services', 'namespaces', 'serviceaccounts']),
  mayRead(['apps', 'batch', 'apiextensions.k8s.io', 'admissionregistration.k8s.io', 'discovery.k8s.io']),
  mayRead(['app.terraform.io', 'external-secrets.io', 'gateway.example.io']),
];

const RBAC = 'rbac.authorization.k8s.io';

/** Resolves once the rights are in force, with a function that withdraws them. */
export async function grant(request: ControlPlane['request'], { user, group, namespace, rules = READ_CASES }: Grant) {
  const name = `test-${randomUUID()}`;
  const root = `/apis/${RBAC}/v1`;
  const bindings = namespace ? `${root}/namespaces/${namespace}/rolebindings` : `${root}/clusterrolebindings`;
  // A right that only this grant gives tells when the authorizer has seen it.
  await request('POST', `${root}/clusterroles`, { metadata: { name }, rules: [...rules, mayRead([name])] });
  await request('POST', bindings, {
    metadata: { name },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
    subjects: [{ apiGroup: RBAC, kind: user ? 'User' : 'Group', name: user ?? group }],
  });

  async function isInForce() {
    const resourceAttributes = { verb: 'get', group: name, resource: 'markers', namespace };
    const spec = { user, groups: group && [group], resourceAttributes };
    const path = '/apis/authorization.k8s.io/v1/subjectaccessreviews';
    return (await request<{ status: { allowed: boolean } }>('POST', path, { spec })).status.allowed;
  }
  await until('the rights are in force', isInForce);

  return async function revoke() {
    await request('DELETE', `${bindings}/${name}`);
    await until('the rights are withdrawn', async () => !(await isInForce()));
  };
}
