import { duration, median, ratio, repeat, type Row } from '../measure';
import type { Stand } from '../stand';

export async function start(stand: Stand): Promise<Row[]> {
  const { fluxKinds, sameKinds } = await stand.baselines();
  const times = await repeat(stand.runs, async () => {
    const started = performance.now();
    const served = await stand.serve();
    const elapsed = performance.now() - started;
    await served.stop();
    return elapsed;
  });
  const [time, most] = [median(times), 1.25 * sameKinds + 1000];
  return [
    { name: 'Bare paged list: the Flux kinds', measured: duration(fluxKinds), target: '' },
    { name: 'Bare paged list: with Deployments, as Holdup reads', measured: duration(sameKinds), target: '' },
    {
      name: 'Start to first complete answer',
      measured: `${duration(time)} (${ratio(time, sameKinds)} the list)`,
      target: `1.25 × the list + 1 s = ${duration(most)}`,
      met: time <= most,
    },
  ];
}
