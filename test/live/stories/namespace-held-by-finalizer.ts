import { looseCrd } from '../../support/kube/crds';
import { statusOf } from '../checks';
import { BACKEND, FRONTEND, manifest, platform } from '../manifests';
import type { Story } from '../story';

const finalizers = ['mesh.example.io/release-address'];
const address = manifest('mesh.example.io/v1', 'Address', 'shop', {}, { finalizers });
const repository = platform({ root: [looseCrd('mesh.example.io', 'v1', 'Address', 'addresses')] });

export default {
  about: 'A namespace is deleted, and no operator is left to remove a finalizer in it. Flux cannot put its apps back.',
  start: [{ commit: repository }],
  fault: {
    inject: [
      { run: `echo '${JSON.stringify(address)}' | kubectl create -f -` },
      { run: 'kubectl delete namespace shop --wait=false' },
      { until: statusOf('Namespace/shop', /release-address/) },
      { commit: repository },
      { until: statusOf(BACKEND, /being terminated/) },
      // Until it has lasted a while, a finalizer may be at work.
      { seconds: 60 },
    ],
    truth: {
      cause: ['Namespace/shop', 'Address.mesh.example.io/shop/shop'],
      holdsUp: [BACKEND, FRONTEND],
      says: [/mesh\.example\.io\/release-address/],
    },
    fallback: [
      { run: `kubectl patch address shop -n shop --type=merge -p '{"metadata":{"finalizers":null}}' || true` },
      { until: (objects) => !objects.get('Namespace/shop')?.metadata.deletionTimestamp },
      { run: 'flux reconcile ks flux-system' },
    ],
  },
} satisfies Story;
