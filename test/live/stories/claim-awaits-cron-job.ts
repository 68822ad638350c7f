import { gaveUp } from '../checks';
import { BACKEND, chart, claim, FRONTEND, jobSpec, manifest, mounting, platform, release, storage } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/backup';
const root = storage('zonal', 'WaitForFirstConsumer');
const jobTemplate = { spec: jobSpec('backup', 'backup:1.0', mounting('dumps')) };
const cronJob = manifest('batch/v1', 'CronJob', 'backup', { spec: { schedule: '0 3 * * 0', jobTemplate } });
const repository = (spec: object) => ({
  ...platform({ root, backend: [release('backup', { timeout: '10s', ...spec })] }),
  ...chart('backup', [claim('dumps', 'zonal'), cronJob]),
});

export default {
  about: 'Helm waits for a claim that binds only once a Pod uses it, and only a weekly CronJob does.',
  report: 'https://github.com/helm/helm/issues/10733',
  start: [{ commit: platform({ root }) }],
  fault: {
    inject: [{ commit: repository({}) }, { until: gaveUp(RELEASE) }],
    truth: {
      cause: 'PersistentVolumeClaim/shop/dumps',
      holdsUp: [RELEASE, BACKEND, FRONTEND],
      says: [/once a Pod uses it|WaitForFirstConsumer/, /disableWait/],
      passing: [RELEASE],
    },
    repair: [{ commit: repository({ install: { disableWait: true }, upgrade: { disableWait: true } }) }],
    fallback: [{ run: 'flux reconcile hr backup -n shop --force' }],
  },
} satisfies Story;
