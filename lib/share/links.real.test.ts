import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import marks from '@/demo/marks.json';
import { casePath } from '@/test/support/cases';
import { readEvents } from '@/test/support/event-stream';
import { startHoldup } from '@/test/support/holdup';
import { linksApi, PROXY_FLAGS, storeFlags } from '@/test/support/links';
import { describeOnBothDatabases } from '@/test/support/stores';
import { until } from '@/test/support/until';
import { FREE_MISSES } from './guess-limit';
import { MOST_LINKS_PER_MAKER } from './link-records';

const DEMO = ['--demo', '--demo-speed', '0'];
const KAFKA = 'Kustomization/flux-system/kafka';
const frozen = { cluster: 'demo', mode: 'frozen', nodes: [KAFKA], title: 'Kafka is paused' };
const live = { ...frozen, mode: 'live' };
const DUMP = ['--from', casePath('deep-chain')];
const frozenApps = {
  cluster: 'cluster',
  mode: 'frozen',
  nodes: ['Kustomization/flux-system/apps'],
  title: 'Apps wait',
};
const liveApps = { ...frozenApps, mode: 'live' };
const HOUR = 3_600_000;

/** From a dump, which starts much sooner than the demo. */
async function serve(...flags) {
  const holdup = await startHoldup([...DUMP, ...flags.flat()]);
  onTestFinished(() => holdup.stop());
  return holdup;
}
const text = async (url) => (await fetch(url)).text();
const status = async (url) => (await fetch(url)).status;

describeOnBothDatabases('links', ({ location, open }) => {
  it('are made, listed and revoked by their maker alone, with a log of who did it and no trace of the token', async () => {
    const store = await location();
    const holdup = await serve(storeFlags(store), PROXY_FLAGS, '--log-level', 'debug');
    const [ana, bo] = [linksApi(holdup, 'ana'), linksApi(holdup, 'bo')];
    const link = await ana.make(frozenApps);

    expect(link.url).toMatch(new RegExp(`^${holdup.url}/share/[0-9a-f]{40}$`));
    expect(Date.parse(link.expiresAt) - Date.parse(link.createdAt)).toBe(24 * HOUR);
    expect(await text(link.url)).toContain('Apps wait');
    expect(await ana.list()).toEqual([expect.objectContaining({ id: link.id, title: frozenApps.title })]);
    expect(await bo.list()).toEqual([]);
    expect((await bo.revoke(link.id)).status).toBe(404);
    expect((await linksApi(holdup).call('POST', '', frozenApps)).status).toBe(401);

    const db = await open(store);
    const rows = (table) => db.use((each) => each.selectFrom(table).selectAll().execute());
    expect(JSON.stringify([await rows('links'), await ana.list()])).not.toContain(link.token);

    expect((await ana.revoke(link.id)).status).toBe(204);
    expect(await status(link.url)).toBe(404);
    expect(await rows('frozen_views')).toEqual([]);
    await holdup.stop();
    const audit = holdup
      .log()
      .split('\n')
      .filter((line) => line.includes(link.id) && line.includes('"event"'));
    expect(audit.map((line) => JSON.parse(line))).toMatchObject([
      { event: 'link.created', user: 'ana' },
      { event: 'link.revoked', user: 'ana' },
    ]);
    expect(holdup.log()).toContain('/share/');
    expect(holdup.log()).not.toContain(link.token);
  });

  it('survive kill -9 once confirmed, and a live one does not outlast a change of sign-in', async () => {
    const flags = storeFlags(await location());
    const first = await serve(flags);
    const links = await Promise.all([frozenApps, liveApps].map(linksApi(first).make));
    await first.kill();

    const second = await serve(flags);
    for (const { token } of links) expect(await text(`${second.url}/share/${token}`)).toContain('Apps wait');
    const withSignIn = await serve(flags, PROXY_FLAGS);
    expect(await Promise.all(links.map(({ token }) => status(`${withSignIn.url}/share/${token}`)))).toEqual([200, 404]);
  });

  it('end their open streams on every replica when revoked or expired, and then read as unknown', async () => {
    const shared = await location();
    const flags = storeFlags(shared);
    const replicas = await Promise.all([serve(flags), serve(flags)]);
    const api = linksApi(replicas[0]);
    const [revoked, expired] = [await api.make(liveApps), await api.make(liveApps)];
    const follow = async ({ url }, { token }) => readEvents(await fetch(`${url}/share/${token}/stream`));
    const streams = await Promise.all(replicas.flatMap((each) => [follow(each, revoked), follow(each, expired)]));
    await until('every stream has begun', () => streams.every((stream) => stream.named('snapshot').length));

    await api.revoke(revoked.id);
    const store = await open(shared);
    await store.use((db) => db.updateTable('links').set({ expires_at: Date.now() }).execute());
    await until('every stream has ended', () => streams.every((stream) => stream.ended()));
    for (const stream of streams) expect(stream.events.at(-1).name).toBe('ended');

    const pages = await Promise.all(
      [revoked.token, expired.token, '0'.repeat(40), 'cut-short'].map(async (token) => {
        const response = await fetch(`${replicas[1].url}/share/${token}`);
        return `${response.status} ${(await response.text()).replace(/nonce="[^"]*"/, '')}`;
      }),
    );
    expect([...new Set(pages)]).toEqual([expect.stringMatching(/^404 .*This link is not available/)]);

    expect(await api.list()).toEqual([]);
    await api.make(liveApps);
    expect(await store.use((db) => db.selectFrom('links').select('id').execute())).toHaveLength(1);
  });
});

describe('the links API', () => {
  let holdup, api;
  beforeAll(async () => {
    holdup = await startHoldup([...DEMO, '--link-max-age', '2h']);
    api = linksApi(holdup);
  });
  afterAll(() => holdup?.stop());
  const preview = async (body) => (await (await api.call('POST', '/preview', body)).json()).view;

  it.each([
    [{ mode: 'forever' }, /^400 mode: must be "frozen", "live" or "embed"/],
    [{ cluster: 'other' }, /^404 There is no cluster named "other"/],
    [{ nodes: ['Kustomization/flux-system/absent'] }, /^404 Kustomization\/flux-system\/absent does not exist/],
    [{ node: [KAFKA] }, /^400 Unrecognized key: "node"/],
    [{ title: 'x'.repeat(201) }, /^400 The title may have at most 200 characters/],
    [{ note: 'a\0b' }, /^400 The note must not hold control characters/],
    [{ expiresIn: '3h' }, /^400 It may last at most 2h/],
    [{ expiresIn: 'soon' }, /^400 expiresIn: must be a duration/],
    [{ slice: { namespaces: [] } }, /^400 The list of namespaces must not be empty/],
    [{ slice: { selector: 'a b' } }, /^400 The label selector is not valid: "a b" is not a label requirement/],
    [{ nodes: [], slice: { namespaces: ['absent'] } }, /^404 Nothing matches/],
    [{ mode: 'live', at: '2026-01-01T00:00:00Z' }, /^400 Unrecognized key: "at"/],
    [{ at: '2001-01-01T00:00:00Z' }, /^404 Holdup has no record/],
  ])('refuses %j', (change, message) => expect(api.make({ ...frozen, ...change })).rejects.toThrow(message));

  it('holds the default lifetime to the maximum', async () => {
    const { createdAt, expiresAt } = await api.make(live);
    expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(2 * HOUR);
  });

  it('shares a cause with what it holds up, exactly as previewed, and nothing else', async () => {
    const { causes, nodes } = await (await fetch(`${holdup.url}/api/v1/clusters/demo/report`)).json();
    const { blocks } = causes.find((cause) => cause.nodes[0] === KAFKA);
    const { report } = await preview({ ...live, nodes: [blocks[0]] });
    expect(report.nodes.map(({ id }) => id)).toEqual(expect.arrayContaining([blocks[0], KAFKA]));

    const previewed = (await preview(live)).report;
    const shown = previewed.nodes.map(({ id }) => id);
    expect(shown).toEqual(expect.arrayContaining([KAFKA, ...blocks]));
    const stream = readEvents(await fetch(`${(await api.make(live)).url}/stream`));
    onTestFinished(stream.close);
    expect((await until('the snapshot', () => stream.named('snapshot')[0])).report).toEqual(previewed);

    const page = await text((await api.make(frozen)).url);
    expect(nodes.filter(({ id }) => page.includes(`data-node="${id}"`)).map(({ id }) => id)).toEqual(shown);
    expect(page).not.toContain('loki');
  });

  it('freezes a past moment', async () => {
    const at = new Date(marks.healthy).toISOString();
    const view = await until('the past is recorded', () => preview({ ...frozen, at }));
    expect(view.clock).toEqual({ now: at, speed: 0 });
    expect(await text((await api.make({ ...frozen, at })).url)).toContain('kafka is ready');
  });

  it('unfurls from the head of the page, with text kept as text and credentials masked', async () => {
    const link = await api.make({
      ...frozen,
      title: '"><script>x</script>',
      note: 'See https://ci:hunter2@git.example/r',
    });
    const response = await fetch(link.url, { headers: { 'user-agent': 'Mattermost-Bot/1.1' } });
    const page = await response.text();
    const [head] = page.split('</head>');
    expect(head).toContain('<meta property="og:title" content="&quot;&gt;&lt;script&gt;x&lt;/script&gt;"');
    expect(head).toMatch(/og:description" content="\S+ is waiting on \S+, since .* Will it clear by itself\? No\./);
    expect(head).toContain('<meta name="robots" content="noindex');
    expect(page).not.toMatch(/<script>x|hunter2/);
    expect(response.headers.get('referrer-policy')).toBe('no-referrer');
    expect(response.headers.get('cache-control')).toContain('no-store');
  });

  it('lets each kind of token open only its own routes', async () => {
    const tokens = await Promise.all([frozen, live, { mode: 'embed' }].map(api.make));
    const opens = ({ token }) =>
      Promise.all(
        [`/share/${token}`, `/share/${token}/stream`, `/share/${token}/view`, `/embed?token=${token}`].map(
          async (path) => (await fetch(holdup.url + path, { method: 'HEAD' })).ok,
        ),
      );
    expect(await Promise.all(tokens.map(opens))).toEqual([
      [true, false, false, false],
      [true, true, false, false],
      [false, false, true, true],
    ]);
  });

  it('narrows an embed by its parameters, never widens it, and answers 304 while nothing changes', async () => {
    const { token } = await api.make({ mode: 'embed', cluster: 'demo', slice: { namespaces: ['cert-manager'] } });
    const poll = (query, headers) => fetch(`${holdup.url}/share/${token}/view?${query}`, { headers });
    const view = async (query) => (await poll(query)).json();

    const whole = await view('');
    expect(whole.verdict).toBe('needs-action');
    expect((await view('object=deploy/cert-manager')).rows.map(({ kind }) => kind)).toEqual(['Deployment']);
    const labelled = await view('selector=kustomize.toolkit.fluxcd.io/name=cert-manager');
    expect(labelled.sentence).toBe('cert-manager is waiting on its Deployment');
    for (const query of ['namespace=monitoring', `object=${KAFKA}`, 'selector=app=absent'])
      expect(await view(query)).toMatchObject({ verdict: 'unknown', sentence: 'Nothing matches', rows: [] });
    expect((await view('namespace=cert-manager,monitoring')).rows).toEqual(whole.rows);
    expect((await view('namespace=')).error.message).toMatch(/namespace.*must not be empty/);
    expect((await view('cluster=other')).error.message).toBe('This token is for another cluster.');
    expect((await poll('', { 'if-none-match': (await poll('')).headers.get('etag') })).status).toBe(304);
  });
});

it('slows down guessing without shutting out a valid link, even one that is new', async () => {
  const holdup = await serve();
  const guess = (index) => fetch(`${holdup.url}/share/${String(index).padStart(40, '0')}`);
  for (let index = 0; index < FREE_MISSES; index++) expect((await guess(index)).status).toBe(404);

  const flood = Promise.all(Array.from({ length: 50 }, (_, index) => guess(index)));
  expect(await status((await linksApi(holdup).make(frozenApps)).url)).toBe(200);
  for (const response of await flood)
    expect([response.status, response.headers.get('retry-after')]).toEqual([429, '60']);
});

it('writes links with the public URL, and limits how many one maker holds', async () => {
  const holdup = await serve(PROXY_FLAGS, '--public-url', 'https://holdup.example.com');
  const make = (user) => linksApi(holdup, user).make({ mode: 'embed' });
  for (let index = 0; index < MOST_LINKS_PER_MAKER; index++) await make('ana');
  await expect(make('ana')).rejects.toThrow(/^409 You have 500 open links/);
  expect((await make('bo')).url).toMatch(/^https:\/\/holdup\.example\.com\/share\/embed\?token=[0-9a-f]{40}$/);
});
