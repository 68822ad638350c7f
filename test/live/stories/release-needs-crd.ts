import { looseCrd } from '../../support/kube/crds';
import { statusOf } from '../checks';
import { BACKEND, chart, FRONTEND, manifest, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/api';
const repository = (root: object[]) => ({
  ...platform({ root, backend: [release('api', { install: { remediation: { retries: -1 } } })] }),
  ...chart('api', [manifest('gateway.example.io/v1', 'Route', 'api')]),
});

export default {
  about: 'A chart renders a kind that the cluster lacks, and the install is retried without end.',
  start: [{ commit: platform() }],
  fault: {
    inject: [{ commit: repository([]) }, { until: statusOf(RELEASE, /no matches for kind/) }],
    meanwhile: [{ seconds: 20 }],
    truth: { cause: RELEASE, holdsUp: [BACKEND, FRONTEND], says: [/Route/] },
    repair: [{ commit: repository([looseCrd('gateway.example.io', 'v1', 'Route', 'routes')]) }],
  },
} satisfies Story;
