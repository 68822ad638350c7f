import { statusOf } from '../checks';
import { BACKEND, chart, configMap, FRONTEND, platform, release, SOURCE } from '../manifests';
import type { Story } from '../story';

const repository = (backend: object[]) => ({ ...platform({ backend }), ...chart('api', [configMap('api')]) });
const own = { chart: { spec: { chart: './charts/api', sourceRef: { ...SOURCE, namespace: 'shop' } } } };
const copySource = `kubectl get gitrepository flux-system -n flux-system -o jsonpath='{.spec.url}' | xargs flux create source git flux-system -n shop --branch=main --url`;

export default {
  about: "Under multi-tenancy lockdown, a tenant's release takes its chart from a source in another namespace.",
  flags: { 'helm-controller': ['--no-cross-namespace-refs=true'] },
  start: [{ commit: repository([]) }],
  fault: {
    inject: [{ commit: repository([release('api')]) }, { until: statusOf(BACKEND, /Running health checks/) }],
    meanwhile: [{ seconds: 15 }],
    truth: { cause: 'HelmRelease/shop/api', holdsUp: [BACKEND, FRONTEND], says: [/cross-namespace/] },
    repair: [{ run: copySource }, { commit: repository([release('api', own)]) }],
  },
} satisfies Story;
