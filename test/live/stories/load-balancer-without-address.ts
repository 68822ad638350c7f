import { gaveUp } from '../checks';
import { BACKEND, chart, deployment, FRONTEND, manifest, platform, release } from '../manifests';
import type { Story } from '../story';

const RELEASE = 'HelmRelease/shop/gateway';
const service = manifest('v1', 'Service', 'gateway', { spec: { type: 'LoadBalancer', ports: [{ port: 443 }] } });
const repository = {
  ...platform({ backend: [release('gateway', { timeout: '15s', waitStrategy: { name: 'legacy' } })] }),
  ...chart('gateway', [deployment('gateway', 'gateway:1.0'), service]),
};
const address = JSON.stringify({ status: { loadBalancer: { ingress: [{ hostname: 'gateway.example.com' }] } } });

export default {
  about: "Helm's legacy wait times out on a LoadBalancer that nothing gives an address. The Pods are fine.",
  start: [{ commit: platform() }],
  fault: {
    inject: [{ commit: repository }, { until: gaveUp(RELEASE) }],
    truth: {
      cause: 'Service/shop/gateway',
      holdsUp: [RELEASE, BACKEND, FRONTEND],
      says: [/LoadBalancer/],
      passing: [RELEASE],
    },
    repair: [{ run: `kubectl patch service gateway -n shop --subresource=status -p '${address}'` }],
    fallback: [{ run: 'flux reconcile hr gateway -n shop --reset' }],
  },
} satisfies Story;
