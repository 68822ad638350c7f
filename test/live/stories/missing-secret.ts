import { statusOf } from '../checks';
import { BACKEND, FRONTEND, platform } from '../manifests';
import { FRONTEND_WAITS } from '../steps';
import type { Story } from '../story';

const SECRET = 'Secret/flux-system/cluster-settings';
const postBuild = { substituteFrom: [{ kind: 'Secret', name: 'cluster-settings' }] };

export default {
  about: 'A Kustomization takes its variables from a Secret that nobody has created.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { commit: platform({ backendSpec: { postBuild } }) },
      { until: statusOf(BACKEND, /not found/) },
      ...FRONTEND_WAITS,
    ],
    meanwhile: [{ seconds: 12 }],
    truth: { cause: SECRET, states: { [SECRET]: 'missing' }, holdsUp: [BACKEND, FRONTEND] },
    fallback: [{ run: 'kubectl create secret generic cluster-settings -n flux-system' }],
  },
} satisfies Story;
