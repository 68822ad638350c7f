import { statusOf } from '../checks';
import { BACKEND, configMap, FRONTEND, platform } from '../manifests';
import type { Story } from '../story';

export default {
  about: 'A suspended dependency stays Ready, and holds up its dependent from the next commit on.',
  start: [{ commit: platform() }],
  fault: {
    inject: [
      { run: 'flux suspend ks backend' },
      { commit: platform({ backend: [configMap('prices')] }) },
      { until: statusOf(FRONTEND, /DependencyNotReady/) },
    ],
    truth: { cause: BACKEND, states: { [BACKEND]: 'suspended' }, holdsUp: [FRONTEND] },
    fallback: [{ run: 'flux resume ks backend' }],
  },
} satisfies Story;
