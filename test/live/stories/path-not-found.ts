import { statusOf } from '../checks';
import { BACKEND, FRONTEND, platform } from '../manifests';
import type { Story } from '../story';

const { 'backend/all.yaml': documents = [], ...rest } = platform();
const moved = { ...rest, 'services/all.yaml': documents };

export default {
  about: "A commit renames a folder, and leaves the Kustomization's path as it was.",
  start: [{ commit: platform() }],
  fault: {
    inject: [{ commit: moved }, { until: statusOf(BACKEND, /path not found/) }],
    meanwhile: [{ seconds: 12 }],
    truth: { cause: BACKEND, holdsUp: [FRONTEND], says: [/path/] },
    repair: [{ commit: { ...moved, ...platform({ backendSpec: { path: './services' } }) } }],
  },
} satisfies Story;
