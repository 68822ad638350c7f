import { statusOf } from '../checks';
import { BACKEND, clusterWide, FRONTEND, platform } from '../manifests';
import type { Story } from '../story';

const backend = [clusterWide('v1', 'ConfigMap', 'jenkins')];

export default {
  about: 'A ConfigMap has no namespace. The error ends in words that sound like a missing CRD.',
  report: 'https://github.com/fluxcd/flux2/issues/4301',
  start: [{ commit: platform() }],
  fault: {
    inject: [{ commit: platform({ backend }) }, { until: statusOf(BACKEND, /namespace not specified/) }],
    meanwhile: [{ seconds: 12 }],
    truth: { cause: BACKEND, holdsUp: [FRONTEND], says: [/jenkins/, /targetNamespace/], neverSays: [/CRD/] },
    repair: [{ commit: platform({ backend, backendSpec: { targetNamespace: 'shop' } }) }],
  },
} satisfies Story;
