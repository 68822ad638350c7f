import { anyPod, statusOf } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, platform, release } from '../manifests';
import type { Story } from '../story';

const IMAGE = 'ghcr.io/fluxcd/helm-controller';
const repository = { ...platform({ backend: [release('api')] }), ...chart('api', [deployment('api', 'api:1.0')]) };

export default {
  about: 'helm-controller crash-loops, so a new release is never started.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { images: { [IMAGE]: 'runs-out-of-memory' } },
      { until: anyPod(/CrashLoopBackOff/) },
      { commit: repository },
      { until: statusOf(BACKEND, /Running health checks/) },
    ],
    meanwhile: [{ seconds: 15 }],
    truth: {
      cause: 'Deployment.apps/flux-system/helm-controller',
      holdsUp: ['HelmRelease/shop/api', BACKEND, FRONTEND],
      says: [/OOMKilled/],
    },
    repair: [{ images: { [IMAGE]: 'runs' } }],
  },
} satisfies Story;
