import { dump } from 'js-yaml';
import { idOfObject } from '@/lib/kube/ref';
import { byId } from '@/lib/base/collections';
import type { Observation } from '../input';
import { snapshotMarker } from './snapshot-marker';

const HEADER = '# A Holdup snapshot, without Secrets, values or credentials. Open it with: holdup --from FILE';

/** An observation as a List that `openDump` reads back whole. Its objects were redacted when they were trimmed. */
export function writeSnapshot(cluster: string, observation: Observation): string {
  const objects = observation.objects.map((object) => ({ id: idOfObject(object), object })).sort(byId);
  const items = [snapshotMarker(cluster, observation), ...objects.map(({ object }) => object)];
  const yaml = items.map((item) => dump([item], { noRefs: true, skipInvalid: true, lineWidth: -1, seqNoIndent: true }));
  // The last line shows that the file is whole.
  return `${HEADER}\napiVersion: v1\nitems:\n${yaml.join('')}kind: List`;
}
