import { anyPod } from '../checks';
import { BACKEND, configMap, deployment, kustomization, platform } from '../manifests';
import type { Story } from '../story';

const repository = (image: string) => ({
  ...platform({ backend: [deployment('api', image)], backendSpec: { timeout: '60s' } }),
  'mail/all.yaml': [configMap('mail')],
});

export default {
  about: 'A health check that cannot pass holds the only worker, so an unrelated new Kustomization is not started.',
  flags: { 'kustomize-controller': ['--concurrent=1'] },
  start: [{ commit: repository('api:1.0') }],
  fault: {
    inject: [
      { images: { 'api:1.l': 'is-not-in-the-registry' } },
      { commit: repository('api:1.l') },
      { until: anyPod(/ImagePullBackOff/) },
      { run: `echo '${JSON.stringify(kustomization('mail'))}' | kubectl create -f -` },
      { seconds: 25 },
    ],
    truth: {
      cause: 'Deployment.apps/shop/api',
      holdsUp: [BACKEND, 'Kustomization/flux-system/mail'],
      says: [/api:1\.l/, /worker/],
    },
    repair: [{ commit: repository('api:1.1') }],
  },
} satisfies Story;
