import { looseCrd } from '../../support/kube/crds';
import { gone, statusOf } from '../checks';
import { BACKEND, chart, configMap, FRONTEND, manifest, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/grafana';
const crd = looseCrd('policy.example.io', 'v1beta1', 'SecurityPolicy', 'securitypolicies');
const policy = manifest('policy.example.io/v1beta1', 'SecurityPolicy', 'grafana');
const repository = (root: object[], version: string, templates: object[]) => ({
  ...platform({ root, backend: [release('grafana')] }),
  ...chart('grafana', [configMap('grafana'), ...templates], version),
});

export default {
  about: 'The cluster has dropped a kind. The new chart no longer renders it, but the release that Helm stored does.',
  report: 'https://github.com/fluxcd/helm-controller/issues/588',
  start: [{ commit: repository([crd], '1.0.0', [policy]) }],
  fault: {
    inject: [
      { commit: repository([], '1.0.0', [policy]) },
      { until: gone(`CustomResourceDefinition.apiextensions.k8s.io/${crd.metadata.name}`) },
      { commit: repository([], '2.0.0', []) },
      { until: statusOf(RELEASE, /current release manifest/) },
      { seconds: 3 },
    ],
    truth: {
      cause: RELEASE,
      holdsUp: [BACKEND, FRONTEND],
      // No change to the chart or to the order helps: the stored release must be rewritten, or the kind put back.
      says: [/SecurityPolicy/, /mapkubeapis/],
      neverSays: [/dependsOn/],
    },
    repair: [{ commit: repository([crd], '2.0.0', []) }],
    fallback: [{ run: 'flux reconcile hr grafana -n shop --force' }],
  },
} satisfies Story;
