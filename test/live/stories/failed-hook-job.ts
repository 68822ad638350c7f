import { gaveUp, statusOf } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, job, platform, release } from '../manifests';
import type { Story } from '../story';

const [RELEASE, HOOK] = ['HelmRelease/shop/orders', 'Job.batch/shop/orders-migrate'];
const hook = job('orders-migrate', 'migrate:1.0', { annotations: { 'helm.sh/hook': 'pre-upgrade' } });
const repository = (version: string) => ({
  ...platform({ backend: [release('orders')] }),
  ...chart('orders', [deployment('orders', `orders:${version}`), hook], version),
});

export default {
  about: 'A migration hook fails for a reason outside Git. Once that is mended, only a new upgrade runs it again.',
  start: [{ commit: repository('1.0.0') }],
  fault: {
    inject: [
      { images: { migrate: 'crashes' } },
      { commit: repository('1.1.0') },
      { until: statusOf(HOOK, /"type":"Failed"/) },
      { until: gaveUp(RELEASE) },
    ],
    truth: {
      cause: HOOK,
      holdsUp: [RELEASE, BACKEND, FRONTEND],
      says: [/BackoffLimitExceeded/, /flux reconcile .*--(reset|force)/],
      passing: [RELEASE],
    },
    repair: [{ images: { migrate: 'runs' } }],
    fallback: [{ run: 'flux reconcile hr orders -n shop --reset' }],
  },
} satisfies Story;
