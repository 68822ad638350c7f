import { statusOf } from '../checks';
import { BACKEND, FRONTEND, platform } from '../manifests';
import { FRONTEND_WAITS } from '../steps';
import type { Story } from '../story';

const ABSENT = 'Kustomization/flux-system/flux-sytsem';
const repository = (name: string) => platform({ backendSpec: { dependsOn: [{ name }] } });

export default {
  about: 'A commit makes a Kustomization depend on a name that is mistyped.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { commit: repository('flux-sytsem') },
      { until: statusOf(BACKEND, /not found/) },
      ...FRONTEND_WAITS,
      // Until the root's apply is over, it may still bring the object.
      { seconds: 10 },
    ],
    truth: { cause: ABSENT, states: { [ABSENT]: 'missing' }, holdsUp: [BACKEND, FRONTEND] },
    repair: [{ commit: repository('flux-system') }],
  },
} satisfies Story;
