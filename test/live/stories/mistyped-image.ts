import { anyPod, statusOf } from '../checks';
import { BACKEND, deployment, FRONTEND, platform } from '../manifests';
import type { Story } from '../story';

const repository = (image: string) => platform({ backend: [deployment('api', image)] });

export default {
  about: 'A commit names an image tag that does not exist. The health check times out, and is retried.',
  start: [{ commit: repository('api:1.0') }],
  fault: {
    inject: [
      { images: { 'api:1.l': 'is-not-in-the-registry' } },
      { commit: repository('api:1.l') },
      { until: anyPod(/ImagePullBackOff/) },
    ],
    meanwhile: [{ until: statusOf(BACKEND, /timeout waiting/) }, { seconds: 8 }],
    truth: { cause: 'Deployment.apps/shop/api', holdsUp: [BACKEND, FRONTEND], says: [/api:1\.l/] },
    repair: [{ commit: repository('api:1.1') }],
  },
} satisfies Story;
