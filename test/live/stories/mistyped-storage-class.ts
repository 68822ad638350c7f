import { anyEvent, gaveUp } from '../checks';
import { BACKEND, chart, claim, deployment, FRONTEND, mounting, platform, release, storage } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/library';
const root = storage('standard', 'Immediate');
const repository = (storageClass: string) => ({
  ...platform({ root, backend: [release('library', { timeout: '20s', values: { storageClass } })] }),
  ...chart('library', [
    claim('books', '{{ .Values.storageClass }}'),
    deployment('library', 'library:1.0', mounting('books')),
  ]),
});

export default {
  about: "A chart's claim names a StorageClass that does not exist. A claim's class cannot be changed in place.",
  start: [{ commit: platform({ root }) }],
  fault: {
    inject: [
      { commit: repository('standrad') },
      { until: anyEvent(/"standrad" not found/) },
      { until: anyEvent(/unbound immediate/) },
      // Until then, the class may be a later object of the same apply.
      { seconds: 10 },
    ],
    meanwhile: [{ until: gaveUp(RELEASE) }, { seconds: 3 }],
    truth: {
      cause: 'PersistentVolumeClaim/shop/books',
      holdsUp: [RELEASE, BACKEND, FRONTEND],
      says: [/standrad/],
      neverSays: [/capacity/],
      passing: [RELEASE],
    },
    repair: [{ commit: repository('standard') }],
    fallback: [{ run: 'kubectl delete pvc books -n shop && flux reconcile hr library -n shop --force' }],
  },
} satisfies Story;
