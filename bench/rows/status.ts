import { runHoldup } from '@/test/support/holdup';
import { duration, median, ratio, repeat, timed, type Row } from '../measure';
import { checkCauses, type Stand } from '../stand';

export async function status(stand: Stand): Promise<Row[]> {
  const { fluxGet } = await stand.baselines();
  async function run(...flags: string[]) {
    const { code, stdout, stderr } = await runHoldup(['status', '--kubeconfig', stand.api.kubeconfig, ...flags]);
    if (code !== 1) throw new Error(`holdup status exited with ${code}:\n${stderr}`);
    return stdout;
  }
  checkCauses(JSON.parse(await run('--json')));
  const time = median(await repeat(stand.runs, () => timed(run)));
  return [
    { name: '`flux get all -A`', measured: duration(fluxGet), target: '' },
    {
      name: '`holdup status`, whole process',
      measured: `${duration(time)} (${ratio(time, fluxGet)} flux)`,
      target: '0.7 × flux',
      met: time <= 0.7 * fluxGet,
    },
  ];
}
