import { gone } from '../checks';
import { deployment, platform } from '../manifests';
import type { Story } from '../story';

const WORKLOAD = 'Deployment.apps/shop/api';

export default {
  about: 'Someone deletes a Deployment. Its Kustomization stays Ready until its next run, ten minutes away.',
  start: [{ commit: platform({ backend: [deployment('api', 'api:1.0')] }) }],
  fault: {
    inject: [
      { run: 'kubectl delete deployment api -n shop' },
      { until: gone(WORKLOAD) },
      // Just after a run, it may be the run's own pruning that has yet to show in the inventory.
      { seconds: 10 },
    ],
    meanwhile: [{ seconds: 10 }],
    truth: { states: { [WORKLOAD]: 'missing' }, passing: [WORKLOAD] },
    repair: [{ run: 'flux reconcile ks backend' }],
  },
} satisfies Story;
