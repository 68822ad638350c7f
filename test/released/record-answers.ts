import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { RELEASES, storedBy } from './releases';
import { serveHistory } from './serve-store';

// These depend on the time of asking, or are worded afresh.
const NOT_STORED = ['to', 'gaps', 'buckets', 'sentence'];

const release = RELEASES.find(({ name }) => name === process.argv[2]);
if (!release)
  throw new Error(`Name the folder of the release that is built: ${RELEASES.map(({ name }) => name).join(', ')}.`);

const { cluster, at } = storedBy(release);
const api = `/api/v1/clusters/${cluster}`;
const { url, stop } = await serveHistory(release);
const answers: Record<string, unknown> = {};

async function record(route: string) {
  const response = await fetch(url + route);
  if (!response.ok) throw new Error(`${route} answered ${response.status}.`);
  const body = await response.json();
  answers[route] = Object.fromEntries(Object.entries(body).filter(([field]) => !NOT_STORED.includes(field)));
  return body;
}

try {
  await record('/api/v1/links');
  await record(`${api}/report?at=${at}`);
  await record(`${api}/history/timeline?range=3650d`);
  await record(`${api}/history/incidents?range=3650d`);
  const { rollouts } = await record(`${api}/history/rollouts?range=3650d`);
  await record(`${api}/report?at=${rollouts[0].end}`);
  for (const { revision, start } of rollouts)
    await record(`${api}/history/waterfall?${new URLSearchParams({ revision, start })}`);
} finally {
  await stop();
}
writeFileSync(path.join(release.folder, 'answers.json'), `${JSON.stringify(answers, null, 2)}\n`);
