import { idOfObject } from '@/lib/kube/ref';
import { probeOf } from '../churn';
import { failing } from '../fleet';
import { bytes, type Row } from '../measure';
import { withServer, type Stand } from '../stand';
import { openViewer } from '../viewer';

/** One node and one cause, with room to spare. It does not grow with the fleet. */
const MOST_BYTES = 5000;

export function deltaSize(stand: Stand): Promise<Row[]> {
  return withServer(stand, async (served) => {
    const probe = probeOf(stand);
    const viewer = await openViewer(served);
    const [size] = await Promise.all([
      viewer.next('delta', idOfObject(probe)),
      stand.api.writeStatus(failing(probe, Date.now())),
    ]);
    await stand.api.writeStatus(probe);
    viewer.close();
    return [
      {
        name: 'Bytes sent for one status change, uncompressed',
        measured: `${bytes(size)} (the snapshot is ${bytes(viewer.snapshotBytes)})`,
        target: `under ${bytes(MOST_BYTES)} at any size`,
        met: size < MOST_BYTES,
      },
    ];
  });
}
