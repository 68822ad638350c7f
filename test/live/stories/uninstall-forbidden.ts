import { statusOf } from '../checks';
import { chart, configMap, manifest, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/api';
const account = manifest('v1', 'ServiceAccount', 'deployer');
const binding = manifest('rbac.authorization.k8s.io/v1', 'RoleBinding', 'deployer', {
  roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'cluster-admin' },
  subjects: [{ kind: 'ServiceAccount', name: 'deployer', namespace: 'shop' }],
});
const repository = (root: object[], backend: object[] = []) => ({
  ...platform({ root, backend, backendSpec: { dependsOn: [{ name: 'flux-system' }] } }),
  ...chart('api', [configMap('api')]),
});

export default {
  about: "One commit removes a release and its ServiceAccount's binding, so the uninstall is forbidden.",
  start: [{ commit: repository([account, binding], [release('api', { serviceAccountName: 'deployer' })]) }],
  fault: {
    inject: [{ commit: repository([account]) }, { until: statusOf(RELEASE, /forbidden/) }],
    meanwhile: [{ seconds: 15 }],
    truth: { cause: RELEASE, states: { [RELEASE]: 'terminating' }, says: [/forbidden/, /deployer/] },
    repair: [{ commit: repository([account, binding]) }],
  },
} satisfies Story;
