import { statusOf } from '../checks';
import { BACKEND, FRONTEND, manifest, platform } from '../manifests';
import type { Story } from '../story';

const encrypted = 'ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]';
const secret = manifest('v1', 'Secret', 'database', { data: { password: encrypted }, sops: { mac: encrypted } });

export default {
  about: 'A SOPS-encrypted Secret lands in the path of a Kustomization that decrypts nothing, and is taken out again.',
  report: 'https://github.com/fluxcd/flux2/issues/4982',
  start: [{ commit: platform() }],
  fault: {
    inject: [{ commit: platform({ backend: [secret] }) }, { until: statusOf(BACKEND, /is SOPS encrypted/) }],
    meanwhile: [{ seconds: 12 }],
    truth: { cause: BACKEND, holdsUp: [FRONTEND], says: [/SOPS/, /database/, /spec\.decryption|decryption:/] },
    repair: [{ commit: platform() }],
  },
} satisfies Story;
