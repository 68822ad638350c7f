import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { idOfObject } from '@/lib/kube/ref';
import { listsServed, openWatches } from '@/test/support/kube/metrics';
import { probeOf } from '../churn';
import { failing } from '../fleet';
import { duration, median, repeat, timed, type Row } from '../measure';
import { withServer, type Stand } from '../stand';
import { openViewer, requestStream } from '../viewer';

const VIEWERS = 200;
/** The API server also lists and watches on its own account, but not these. */
const HOLDUPS = /fluxcd|resource="(deployments|events)"/;

export function viewers(stand: Stand): Promise<Row[]> {
  return withServer(stand, async (served) => {
    const { api } = stand;
    const probe = probeOf(stand);
    // A watch is away for a moment while it is renewed.
    const countWatches = async () =>
      Math.max(...(await repeat(4, () => sleep(1000).then(() => openWatches(api, HOLDUPS)))));
    const before = { watches: await countWatches(), lists: await listsServed(api, HOLDUPS) };

    const all = await pLimit(4).map(Array.from({ length: VIEWERS }), () => openViewer(served));
    const watches = (await countWatches()) - before.watches;
    const lists = (await listsServed(api, HOLDUPS)) - before.lists;

    const reachAll = async () =>
      median(
        await repeat(20, async (index) => {
          await sleep(200);
          const write = () => api.writeStatus(index % 2 ? probe : failing(probe, Date.now()));
          return timed(() => Promise.all([...all.map((viewer) => viewer.next('delta', idOfObject(probe))), write()]));
        }),
      );
    const alone = await reachAll();
    // It takes its snapshot uncompressed, and never reads.
    const stalled = (await requestStream(served, 'identity')).on('error', () => {}).pause();
    const withStalled = await reachAll();
    stalled.destroy();
    all.forEach((viewer) => viewer.close());

    return [
      {
        name: `${VIEWERS} open viewers`,
        measured: `${lists} further lists, ${watches} further watches`,
        target: 'none',
        met: lists === 0 && watches <= 0,
      },
      {
        name: 'A change reaches all of them',
        measured: `${duration(alone)}; ${duration(withStalled)} beside one that has stalled`,
        target: 'no later than 1.5 × for it',
        met: withStalled <= alone * 1.5,
      },
    ];
  });
}
