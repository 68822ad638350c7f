import { statusOf } from '../checks';
import { BACKEND, FRONTEND, job, platform } from '../manifests';
import type { Story } from '../story';

const repository = (image: string, backendSpec?: object) => platform({ backend: [job('schema', image)], backendSpec });

export default {
  about: "A commit changes a finished Job's image, which the API server refuses.",
  start: [{ commit: repository('schema:1.0') }],
  fault: {
    inject: [{ commit: repository('schema:1.1') }, { until: statusOf(BACKEND, /field is immutable/) }],
    meanwhile: [{ seconds: 12 }],
    truth: { cause: BACKEND, holdsUp: [FRONTEND], says: [/immutable/, /schema/, /force|delete/] },
    repair: [{ commit: repository('schema:1.1', { force: true }) }],
  },
} satisfies Story;
