import { anyPod, gaveUp } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/api';
const upgrade = { timeout: '12s', remediation: { retries: 2 } };
const repository = (image: string, spec: object = {}) => ({
  ...platform({ backend: [release('api', { values: { image }, ...spec })] }),
  ...chart('api', [deployment('api', '{{ .Values.image }}')]),
});

export default {
  about: 'An upgrade to a crashing image is tried three times and rolled back three times. It is one fault.',
  start: [{ commit: repository('api:1.0') }],
  fault: {
    inject: [
      { images: { 'api:1.1': 'crashes' } },
      { commit: repository('api:1.1', { upgrade }) },
      { until: anyPod(/CrashLoopBackOff/) },
    ],
    meanwhile: [{ until: gaveUp(RELEASE) }, { seconds: 3 }],
    truth: {
      cause: [RELEASE, 'Deployment.apps/shop/api'],
      holdsUp: [BACKEND, FRONTEND],
      says: [/crash|back-off restarting/i],
    },
    repair: [{ commit: repository('api:1.2') }],
  },
} satisfies Story;
