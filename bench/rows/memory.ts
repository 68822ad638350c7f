import { setTimeout as sleep } from 'node:timers/promises';
import { startChurn } from '../churn';
import { bytes, median, repeat, type Row } from '../measure';
import { peakBytes, residentBytes } from '../resident';
import { withServer, type Stand } from '../stand';
import { openViewer } from '../viewer';

const SAMPLES = 100;

export function memory(stand: Stand): Promise<Row[]> {
  return withServer(stand, async (served) => {
    const { churnMinutes } = stand;
    await (await fetch(served.page)).text();
    const viewer = await openViewer(served);
    const stopChurn = startChurn(stand);
    const samples = await repeat(SAMPLES, async () => {
      await sleep((churnMinutes * 60_000) / SAMPLES);
      return residentBytes(served.pid);
    });
    const rate = await stopChurn();
    viewer.close();

    const peak = peakBytes(served.pid, samples);
    const most = stand.size <= 1000 ? 160e6 : 250e6;
    // The first fifth is the heap finding its size.
    const [early, late] = [median(samples.slice(SAMPLES * 0.2, SAMPLES * 0.4)), median(samples.slice(SAMPLES * 0.8))];
    return [
      { name: 'Server memory at its peak', measured: bytes(peak), target: `under ${bytes(most)}`, met: peak < most },
      {
        name: `Server memory over ${churnMinutes} min of ${rate.toFixed(0)} writes a second`,
        measured: `${bytes(early)} in the second fifth, ${bytes(late)} in the last`,
        target: 'within 5% over 10 min',
        met: churnMinutes >= 10 ? late <= early * 1.05 : undefined,
      },
    ];
  });
}
