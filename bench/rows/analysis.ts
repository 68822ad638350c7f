import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import type { Cause } from '@/lib/report/report';
import { ROOT } from '@/test/support/holdup';
import { duration, ratio, type Row } from '../measure';
import { checkCauses, type Settings } from '../stand';

type Timing = 'allNew' | 'allKnown' | 'oneStatus' | 'oneWorkload';

export async function analysis({ size }: Settings): Promise<Row[]> {
  const outfile = path.join(ROOT, 'node_modules/.cache/holdup/time-analysis.mjs');
  const entryPoints = [path.join(ROOT, 'bench/time-analysis.ts')];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  async function timeAt(objects: number) {
    const { stdout } = await promisify(execFile)(process.execPath, [outfile, String(objects)], { maxBuffer: 1 << 28 });
    const times: Record<Timing, number> & { causes: Cause[] } = JSON.parse(stdout);
    checkCauses(times);
    return times;
  }

  const times = await timeAt(size);
  const tenth = size >= 3000 ? await timeAt(Math.round(size / 10)) : undefined;
  const measured = (key: Timing) =>
    duration(times[key]) + (tenth ? ` (${ratio(times[key], tenth[key])} that of a tenth)` : '');
  const ofChange = (name: string, key: Timing): Row => ({
    name,
    measured: measured(key),
    target: 'under 15 ms, and 2 × that of a tenth',
    met: times[key] < 15 && (!tenth || times[key] <= 2 * tenth[key]),
  });
  return [
    ofChange('Analysis after a Kustomization fails or recovers', 'oneStatus'),
    ofChange('Analysis after a Deployment fails or recovers', 'oneWorkload'),
    { name: 'Whole analysis, of objects seen before', measured: measured('allKnown'), target: '' },
    { name: 'Whole analysis, of objects that are all new', measured: measured('allNew'), target: '' },
  ];
}
