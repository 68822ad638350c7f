import { anyPod } from '../checks';
import { BACKEND, FRONTEND, platform, workload } from '../manifests';
import type { Story } from '../story';

const WORKLOAD = 'StatefulSet.apps/shop/queue';
const repository = (image: string) => platform({ backend: [workload('StatefulSet', 'queue', image)] });

export default {
  about: "A StatefulSet's image tag is corrected, but Kubernetes never replaces the Pod that cannot pull the old one.",
  report: 'https://github.com/kubernetes/kubernetes/issues/67250',
  start: [{ commit: repository('queue:1.0') }],
  fault: {
    inject: [
      { images: { 'queue:1.l': 'is-not-in-the-registry' } },
      { commit: repository('queue:1.l') },
      { until: anyPod(/ImagePullBackOff/) },
      { commit: repository('queue:1.1') },
      { until: (objects) => objects.get(WORKLOAD)?.metadata.generation === 3 },
      { seconds: 3 },
    ],
    truth: { cause: WORKLOAD, holdsUp: [BACKEND, FRONTEND], says: [/kubectl delete pod.queue-0/] },
    fallback: [{ run: 'kubectl delete pod queue-0 -n shop' }],
  },
} satisfies Story;
