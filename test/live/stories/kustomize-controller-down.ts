import { anyPod } from '../checks';
import { BACKEND, configMap, FRONTEND, platform } from '../manifests';
import type { Story } from '../story';

const IMAGE = 'ghcr.io/fluxcd/kustomize-controller';

export default {
  about: 'kustomize-controller crash-loops. A commit is fetched, and every Kustomization stays Ready without it.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { images: { [IMAGE]: 'runs-out-of-memory' } },
      { until: anyPod(/CrashLoopBackOff/) },
      { commit: platform({ backend: [configMap('prices')] }) },
      { seconds: 3 },
    ],
    meanwhile: [{ seconds: 15 }],
    truth: {
      cause: 'Deployment.apps/flux-system/kustomize-controller',
      holdsUp: [BACKEND, FRONTEND],
      says: [/OOMKilled/],
    },
    repair: [{ images: { [IMAGE]: 'runs' } }],
  },
} satisfies Story;
