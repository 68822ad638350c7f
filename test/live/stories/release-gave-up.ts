import { gaveUp, statusOf } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, platform, release } from '../manifests';
import type { Story } from '../story';

const [RELEASE, WORKLOAD] = ['HelmRelease/shop/api', 'Deployment.apps/shop/api'];
const repository = {
  ...platform({ backend: [release('api', { timeout: '15s' })] }),
  ...chart('api', [deployment('api', 'api:1.0')]),
};

export default {
  about: 'An install times out because its image is pushed late. The Pod recovers, but the release never tries again.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { images: { api: 'is-not-in-the-registry' } },
      { commit: repository },
      { until: gaveUp(RELEASE) },
      { images: { api: 'runs' } },
      { until: statusOf(WORKLOAD, /readyReplicas/) },
    ],
    truth: { cause: RELEASE, holdsUp: [BACKEND, FRONTEND], says: [/--reset/], passing: [WORKLOAD] },
    fallback: [{ run: 'flux reconcile hr api -n shop --reset' }],
  },
} satisfies Story;
