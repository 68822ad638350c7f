import { duration, median, ratio, repeat, timed, type Row } from '../measure';
import { checkCauses, withServer, type Stand } from '../stand';

export async function causes(stand: Stand): Promise<Row[]> {
  const { fluxGet } = await stand.baselines();
  const times = await withServer(stand, ({ cluster }) =>
    repeat(50, () => timed(async () => checkCauses(await (await fetch(`${cluster}/causes`)).json()))),
  );
  const time = median(times);
  return [
    {
      name: 'Causes from the running server',
      measured: `${duration(time)} (${ratio(fluxGet, time)} faster)`,
      target: '300 × faster than flux',
      met: fluxGet / time >= 300,
    },
  ];
}
