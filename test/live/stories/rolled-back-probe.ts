import { gaveUp, statusOf } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/cart';
const upgrade = { timeout: '10s', remediation: { remediateLastFailure: true } };
const repository = (image: string, spec: object = {}) => ({
  ...platform({ backend: [release('cart', { values: { image }, ...spec })] }),
  ...chart('cart', [deployment('cart', '{{ .Values.image }}')]),
});

export default {
  about: 'An upgrade times out on a readiness probe and is rolled back. The Pod that could say why is gone.',
  start: [{ commit: repository('cart:1.0') }],
  fault: {
    inject: [
      { images: { 'cart:1.1': 'fails-probe' } },
      { commit: repository('cart:1.1', { upgrade }) },
      { until: statusOf(RELEASE, /RollbackSucceeded/) },
    ],
    meanwhile: [{ until: gaveUp(RELEASE) }],
    truth: {
      cause: RELEASE,
      holdsUp: [BACKEND, FRONTEND],
      says: [/Readiness probe failed/],
      passing: ['Deployment.apps/shop/cart'],
    },
    repair: [{ commit: repository('cart:1.2') }],
  },
} satisfies Story;
