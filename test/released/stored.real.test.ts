import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { runHoldup } from '../support/holdup';
import { readText, RELEASES, snapshotOf, storedBy } from './releases';
import { serveHistory, serveLinks } from './serve-store';

/** What a reader sees of a page, without the data in its scripts. */
const textOf = (html) =>
  html
    .replace(/<script.*?<\/script>|<[^>]+>/gs, '')
    .replaceAll('&#x27;', "'")
    .replaceAll('&quot;', '"');

describe.each(RELEASES)('what release $name stored', (release) => {
  const { cluster, at, causes, links } = storedBy(release);
  const answers = JSON.parse(readText(release, 'answers.json'));
  const api = `/api/v1/clusters/${cluster}`;
  const reportThen = answers[`${api}/report?at=${at}`];
  let linkServer;
  let historyServer;

  beforeAll(async () => {
    await Promise.all([
      serveLinks(release).then((served) => (linkServer = served)),
      serveHistory(release).then((served) => (historyServer = served)),
    ]);
    await vi.waitUntil(async () => (await fetch(`${linkServer.url}${api}/report`)).ok, 60_000);
  });
  afterAll(() => Promise.all([linkServer?.stop(), historyServer?.stop()]));

  async function get({ url }, route) {
    const response = await fetch(url + route);
    expect(response.status).toBe(200);
    return response;
  }

  test.each(links)('the $mode link opens', async ({ path, shows }) => {
    const page = textOf(await (await get(linkServer, path)).text());
    for (const words of shows) expect(page).toContain(words);
  });

  test('a frozen link shows its causes in the words of that time, with the cluster down', async () => {
    const { path } = links.find(({ mode }) => mode === 'frozen');
    const page = textOf(await (await get(historyServer, path)).text());
    for (const { summary, evidence, fix } of reportThen.causes)
      for (const words of [summary, ...evidence, ...fix.split('\n')]) expect(page).toContain(words);
  });

  test('the history has the causes of the stored moment', async () => {
    const answer = await (await get(historyServer, `${api}/causes?at=${at}`)).json();
    expect(answer.causes.flatMap(({ nodes }) => nodes)).toEqual(causes);
  });

  test.each(Object.keys(answers))('%s answers all that it did then', async (route) => {
    expect(await (await get(historyServer, route)).json()).toMatchObject(answers[route]);
  });

  test('the snapshot opens with every object and the same causes', async () => {
    const { code, stdout, stderr } = await runHoldup(['status', '--json', '--from', snapshotOf(release)]);
    expect([code, stderr]).toEqual([1, '']);
    const report = JSON.parse(stdout);
    expect(report.causes.flatMap(({ nodes }) => nodes)).toEqual(causes);
    const states = ({ nodes }) => Object.fromEntries(nodes.map(({ id, state }) => [id, state]));
    expect(states(report)).toMatchObject(states(reportThen));
  });
});
