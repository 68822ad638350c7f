import { statusOfDump } from '../dump-run';
import { FLEET_CAUSES, generateFleet } from '../fleet';
import { generateCrowdedNamespace, generateOutage } from '../fleet/outage';
import { bytes, duration, ratio, type Row } from '../measure';

function expectCauses({ head }: { head: string }, count: number): void {
  if (!head.includes(`${count.toLocaleString('en')} causes`)) throw new Error(`Expected ${count} causes:\n${head}`);
}

export async function largeJson(): Promise<Row[]> {
  const run = await statusOfDump(generateOutage({ apps: 6000 }), '--json');
  return [
    {
      name: '`status --json` with 6,000 failing apps',
      measured: `${bytes(run.bytes)} in ${duration(run.time)}; ${bytes(run.peak)} of memory`,
      target: 'written as a stream',
      met: run.tail.endsWith('"blindSpots":[]}\n'),
    },
  ];
}

export async function crowdedNamespace(): Promise<Row[]> {
  const quarter = await statusOfDump(generateCrowdedNamespace(500));
  const whole = await statusOfDump(generateCrowdedNamespace(2000));
  expectCauses(whole, 2000);
  return [
    {
      name: '`status` on 20,000 Pods of 2,000 failing Deployments',
      measured: `${duration(whole.cpu)} of CPU (${ratio(whole.cpu, quarter.cpu)} that of a quarter)`,
      target: '5 × that of a quarter',
      met: whole.cpu <= 5 * quarter.cpu,
    },
  ];
}

export async function largestDump(): Promise<Row[]> {
  const run = await statusOfDump(generateFleet({ size: 100_000 }));
  expectCauses(run, FLEET_CAUSES);
  const measured = `${duration(run.time)}, ${duration(run.cpu)} of CPU; ${bytes(run.peak)} of memory`;
  return [{ name: '`status` on a dump of 100,000 Flux objects', measured, target: '' }];
}
