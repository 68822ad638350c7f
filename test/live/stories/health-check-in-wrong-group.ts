import { statusOf } from '../checks';
import { BACKEND, FRONTEND, job, platform } from '../manifests';
import { FRONTEND_WAITS } from '../steps';
import type { Story } from '../story';

function repository(apiVersion: string) {
  const healthChecks = [{ apiVersion, kind: 'Job', namespace: 'shop', name: 'bootstrap' }];
  return platform({ backend: [job('bootstrap', 'bootstrap:1.0')], backendSpec: { wait: false, healthChecks } });
}

export default {
  about: 'A health check gives a Job the apiVersion v1. The Job completes, and the check never passes.',
  report: 'https://github.com/fluxcd/kustomize-controller/issues/373',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { commit: repository('v1') },
      { until: statusOf('Job.batch/shop/bootstrap', /"type":"Complete"/) },
      { until: statusOf(BACKEND, /Running health checks[^}]*"observedGeneration":2/) },
      ...FRONTEND_WAITS,
    ],
    meanwhile: [{ until: statusOf(BACKEND, /HealthCheckFailed/) }, { seconds: 3 }],
    truth: { cause: [BACKEND, 'Job/shop/bootstrap'], holdsUp: [FRONTEND], says: [/apiVersion/] },
    repair: [{ commit: repository('batch/v1') }],
  },
} satisfies Story;
