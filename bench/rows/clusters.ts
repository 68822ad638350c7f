import { readFileSync } from 'node:fs';
import type { ApiServer } from '@/test/support/api-server';
import { startHoldup } from '@/test/support/holdup';
import { bytes, duration, type Row } from '../measure';
import { peakBytes } from '../resident';
import { checkCauses, firstCauses, type Stand } from '../stand';

const OBJECTS_IN_ALL = 30_000;

/** A kubeconfig that has the one API server under several names. */
export function underNames(api: ApiServer, names: readonly string[]): string {
  const contexts = names.map((name) => ({ name, context: { cluster: 'test', user: 'test' } }));
  const config = { ...JSON.parse(readFileSync(api.kubeconfig, 'utf8')), contexts, 'current-context': names[0] };
  return api.write('kubeconfig-many', JSON.stringify(config));
}

/** One replica on as many clusters as make 30,000 objects. */
export async function clusters({ api, size }: Stand): Promise<Row[]> {
  const names = Array.from({ length: Math.ceil(OBJECTS_IN_ALL / size) }, (_, index) => `cluster-${index}`);
  const kubeconfig = underNames(api, names);
  const started = performance.now();
  const holdup = await startHoldup(['--kubeconfig', kubeconfig, '--all-contexts']);
  try {
    for (const name of names) checkCauses(await firstCauses(`${holdup.url}/api/v1/clusters/${name}`));
    const measured = `all answer after ${duration(performance.now() - started)}; ${bytes(peakBytes(holdup.pid))} at the peak`;
    return [{ name: `One replica on ${names.length} such clusters`, measured, target: '' }];
  } finally {
    await holdup.stop();
  }
}
