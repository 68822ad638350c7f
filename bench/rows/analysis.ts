import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import type { Cause } from '@/lib/report/report';
import { ROOT } from '@/test/support/holdup';
import { duration, ratio, type Row } from '../measure';
import { checkCauses, type Settings } from '../stand';

export async function analysis({ size }: Settings): Promise<Row[]> {
  const outfile = path.join(ROOT, 'node_modules/.cache/holdup/time-analysis.mjs');
  const entryPoints = [path.join(ROOT, 'bench/time-analysis.ts')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  async function timeAt(objects: number) {
    const { stdout } = await promisify(execFile)(process.execPath, [outfile, String(objects)], { maxBuffer: 1 << 28 });
    const times: { allNew: number; allKnown: number; causes: Cause[] } = JSON.parse(stdout);
    checkCauses(times);
    return times;
  }

  const times = await timeAt(size);
  const tenth = size >= 3000 ? await timeAt(Math.round(size / 10)) : undefined;
  const rowOf = (name: string, key: 'allNew' | 'allKnown'): Row => ({
    name,
    measured: duration(times[key]) + (tenth ? ` (${ratio(times[key], tenth[key])} that of a tenth)` : ''),
    target: 'under 100 ms, and 12 × that of a tenth',
    met: times[key] < 100 && (!tenth || times[key] <= 12 * tenth[key]),
  });
  return [
    rowOf('Full analysis, of objects seen before', 'allKnown'),
    rowOf('Full analysis, of objects that are all new', 'allNew'),
  ];
}
