import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiServer, startApiServer } from '@/test/support/api-server';
import { startHoldup } from '@/test/support/holdup';
import { generateOutage, recoveredApp } from '../fleet/outage';
import { bytes, duration, median, repeat, type Row } from '../measure';
import { peakBytes } from '../resident';
import { openViewer } from '../viewer';
import { underNames } from './clusters';

const GETS = 21;

async function sizeOf(url: string): Promise<number> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return (await response.arrayBuffer()).byteLength;
}

/** Runs `work` once every cluster names a cause for each app. */
async function withOutage(kubeconfig: string, apps: number, work: (url: string, pid?: number) => Promise<Row[]>) {
  const holdup = await startHoldup(['--kubeconfig', kubeconfig, '--all-contexts']);
  try {
    for (const deadline = Date.now() + 120_000; ; await sleep(100)) {
      const { rows }: { rows: { digest?: { causes: number } }[] } = await (
        await fetch(`${holdup.url}/api/v1/fleet`)
      ).json();
      if (rows.every(({ digest }) => digest?.causes === apps)) return await work(holdup.url, holdup.pid);
      if (Date.now() > deadline) throw new Error(`Holdup names ${rows[0]?.digest?.causes} causes, not ${apps}.`);
    }
  } finally {
    await holdup.stop();
  }
}

async function recovery(api: ApiServer, url: string): Promise<Row[]> {
  const app = recoveredApp(0, Date.now());
  const cluster = `${url}/api/v1/clusters/test`;
  const viewers = await Promise.all([openViewer({ cluster }), openViewer({ cluster }, 'stream')]);
  const sizes = Promise.all([viewers[0].next('delta', '/all-apps'), viewers[1].next('delta', '/all-apps')]);
  await api.writeStatus(app);
  const [compact = NaN, plain = NaN] = await sizes;
  for (const viewer of viewers) viewer.close();
  const measured = `${bytes(compact)} (${bytes(plain)} on the API's stream)`;
  return [{ name: 'To a page when one of 600 apps recovers', measured, target: 'under 50 kB', met: compact < 50e3 }];
}

async function links(url: string, pid?: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const mode of ['frozen', 'live']) {
    const body = JSON.stringify({ cluster: 'test', mode });
    const made = await fetch(`${url}/api/v1/links`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const link: { url: string } = await made.json();
    const gets = await repeat(GETS, async () => {
      const started = performance.now();
      return { size: await sizeOf(link.url), time: performance.now() - started };
    });
    const [first = NaN, ...times] = gets.map(({ time }) => time);
    const size = Math.max(...gets.map((get) => get.size));
    rows.push({
      name: `The page of a ${mode} link`,
      measured: `${bytes(size)}, ${duration(median(times))} (${duration(first)} at the first request)`,
      target: 'under 0.5 MB and 50 ms',
      met: size < 500e3 && median(times) < 50,
    });
    if (mode !== 'live') continue;
    const viewer = await openViewer({ cluster: link.url });
    viewer.close();
    rows.push({ name: "The snapshot on that page's stream", measured: bytes(viewer.snapshotBytes), target: '' });
  }
  const peak = peakBytes(pid);
  return [
    ...rows,
    {
      name: 'Server memory at its peak, with those links',
      measured: bytes(peak),
      target: 'under 400 MB',
      met: peak < 400e6,
    },
  ];
}

async function fleetPage(url: string): Promise<Row[]> {
  const [page, poll] = [await sizeOf(url), await sizeOf(`${url}/api/v1/fleet`)];
  return [
    {
      name: 'The fleet page of two such clusters',
      measured: `${bytes(page)}, then ${bytes(poll)} for each poll`,
      target: 'under 0.5 MB',
      met: page + poll < 500e3,
    },
  ];
}

/** 2,000 failing apps on a real API server, by way of 600. */
export async function outage(): Promise<Row[]> {
  const api = await startApiServer();
  try {
    await api.load(generateOutage({ apps: 600, now: Date.now() }));
    const stream = await withOutage(api.kubeconfig, 600, (url) => recovery(api, url));
    await api.load(generateOutage({ apps: 2000, now: Date.now() }));
    return [
      ...(await withOutage(api.kubeconfig, 2000, links)),
      ...(await withOutage(underNames(api, ['one', 'two']), 2000, fleetPage)),
      ...stream,
    ];
  } finally {
    await api.stop();
  }
}
