import { anyEvent, statusOf } from '../checks';
import { BACKEND, configMap, FRONTEND, manifest, platform } from '../manifests';
import type { Story } from '../story';

const CONTROLLER = 'Deployment.apps/flux-system/kustomize-controller';
const scope = { scopeName: 'PriorityClass', operator: 'In', values: ['system-cluster-critical'] };
const spec = { hard: { pods: 100 }, scopeSelector: { matchExpressions: [scope] } };
const quota = manifest('v1', 'ResourceQuota', 'critical-pods', { spec }, { namespace: 'flux-system' });

export default {
  about: "No quota allows the priority class of Flux's Pods, so kustomize-controller gets no Pod at all.",
  report: 'https://github.com/fluxcd/flux2/issues/3800',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { run: 'kubectl delete resourcequota --all -n flux-system' },
      { run: 'kubectl delete pod -l app=kustomize-controller -n flux-system' },
      { until: anyEvent(/insufficient quota to match these scopes/) },
      { commit: platform({ backend: [configMap('prices')] }) },
      { seconds: 3 },
    ],
    truth: {
      cause: CONTROLLER,
      holdsUp: [BACKEND, FRONTEND],
      says: [/insufficient quota/],
    },
    repair: [
      { run: `echo '${JSON.stringify(quota)}' | kubectl create -f -` },
      { until: statusOf(CONTROLLER, /readyReplicas/) },
    ],
  },
} satisfies Story;
