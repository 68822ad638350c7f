import { anyPod, statusOf } from '../checks';
import { BACKEND, platform } from '../manifests';
import type { Story } from '../story';

const IMAGE = 'ghcr.io/fluxcd/source-controller';

export default {
  about: 'source-controller crash-loops. The source still says Ready, and its consumer cannot download from it.',
  flags: { 'kustomize-controller': ['--http-retry=0'] },
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { images: { [IMAGE]: 'runs-out-of-memory' } },
      { until: anyPod(/CrashLoopBackOff/) },
      { run: 'kubectl annotate kustomization backend -n flux-system reconcile.fluxcd.io/requestedAt=now' },
      { until: statusOf(BACKEND, /connection refused/) },
    ],
    meanwhile: [{ seconds: 15 }],
    truth: { cause: 'Deployment.apps/flux-system/source-controller', holdsUp: [BACKEND], says: [/OOMKilled/] },
    repair: [{ images: { [IMAGE]: 'runs' } }],
  },
} satisfies Story;
