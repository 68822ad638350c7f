import { gunzipSync } from 'node:zlib';
import pino from 'pino';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { applyDelta } from '@/lib/report/report-delta';
import { EVERYTHING, makeScope, scope } from '@/lib/report/scope/scope';
import { readEvents } from '@/test/support/event-stream';
import { reportNode, reportOf } from '@/test/support/reports';
import { Clusters } from '@/lib/engine/clusters';
import { HistoryError } from '@/lib/history/history-error';
import { pastReport } from '@/lib/history/past-report';
import { ClusterResponses } from './cluster-responses';
import { MOST_UNREAD_BYTES } from './event-channel';
import { BEAT_MS, RECHECK_DEADLINE_MS, RECHECK_MS } from '../../engine/scoped/subscription';

vi.mock('@/lib/report/scope/scope', { spy: true });

const SHOP = makeScope({ rights: 'all', slices: [{ namespaces: ['shop'] }], bearer: true });
const REFUSED = makeScope({ rights: {}, refusal: { status: 403, message: 'No rights.' } });
const reportWith = (shop, bank = '') =>
  reportOf([
    reportNode('Kustomization/shop/web', { message: shop }),
    reportNode('Kustomization/bank/vault', { message: bank }),
  ]);

function scriptedSession(name, report) {
  const listeners = new Set();
  const state = { report, connection: { state: report ? 'live' : 'connecting', since: 'start' } };
  return {
    name,
    origin: 'cluster',
    listeners,
    report: () => state.report,
    connection: () => state.connection,
    clock: () => ({ now: new Date().toISOString(), speed: 1 }),
    detail: vi.fn(async (id) => ({ id, conditions: [], events: [], inventory: [], expressions: [] })),
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    change(next) {
      Object.assign(state, next);
      for (const listener of listeners) listener();
    },
  };
}

function serve(...sessions) {
  const socket = { setHeader: vi.fn(), destroy: vi.fn() };
  const log = pino({ level: 'silent' });
  const clusters = new Clusters({
    sessions,
    log,
    scopeFor: async (viewer, cluster) => viewer.scopeOf?.(cluster) ?? viewer.scope ?? EVERYTHING,
    reportAt: (_viewer, _cluster, at) =>
      pastReport(at, async (time) => {
        if (time < Date.parse('2026-01-01')) throw new HistoryError(404, 'Not watching then.');
        return reportWith(new Date(time).toISOString());
      }),
  });
  const responses = new ClusterResponses(clusters, () => socket, log);
  return {
    clusters,
    socket,
    get: (part, viewer = {}, { query = '', headers = {}, name = 'prod' } = {}) =>
      responses.read(new Request(`http://holdup/${query}`, { headers }), viewer, name, part),
    connect: (viewer = {}, init = {}) => responses.stream(new Request('http://holdup/', init), viewer, 'prod'),
  };
}

const pass = (milliseconds = 0) => vi.advanceTimersByTimeAsync(milliseconds);
const settles = (check) => vi.waitFor(check, { timeout: 10_000, interval: 1 });
let prod;
let server;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  prod = scriptedSession('prod', reportWith('first'));
  server = serve(prod);
});
afterEach(() => {
  server.clusters.closeSubscriptions();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe('a stream', () => {
  it('opens with a snapshot, then carries deltas, the connection and beats', async () => {
    const stream = readEvents(await server.connect());
    prod.change({ report: reportWith('second') });
    prod.change({ connection: { state: 'stale', since: 'then' } });
    await pass(BEAT_MS);

    expect(stream.events.map((event) => event.name)).toEqual(['snapshot', 'delta', 'connection', 'beat']);
    expect(applyDelta(stream.named('snapshot')[0].report, stream.named('delta')[0])).toEqual(prod.report());
    expect(stream.named('connection')).toEqual([{ state: 'stale', since: 'then' }]);
  });

  it('sends a snapshot when the first read is done, and one without a Report when that is lost', async () => {
    prod.change({ report: undefined });
    const stream = readEvents(await server.connect());
    prod.change({ report: reportWith('read') });
    await pass();
    prod.change({ report: undefined });
    await pass();
    expect(stream.named('snapshot').map((view) => view.report)).toEqual([undefined, reportWith('read'), undefined]);
  });

  it('scopes a change once for each distinct scope, and says nothing of one outside the scope', async () => {
    const viewers = Array.from({ length: 40 }, (_, index) => ({ scope: index % 2 ? { ...SHOP } : EVERYTHING }));
    const streams = await Promise.all(viewers.map(async (viewer) => readEvents(await server.connect(viewer))));
    vi.mocked(scope).mockClear();
    prod.change({ report: reportWith('first', 'secret') });

    await settles(() => expect(scope).toHaveBeenCalledTimes(2));
    await pass();
    expect(streams.map((stream) => stream.named('delta').length)).toEqual(viewers.map((_, index) => 1 - (index % 2)));
    expect(scope).toHaveBeenCalledTimes(2);
  });

  it('follows rights as they are withdrawn and restored', async () => {
    const viewer = { scope: EVERYTHING };
    const stream = readEvents(await server.connect(viewer));
    for (viewer.scope of [SHOP, REFUSED]) await pass(RECHECK_MS);
    prod.change({ report: reportWith('unseen') });
    viewer.scope = EVERYTHING;
    await pass(RECHECK_MS);

    expect(stream.named('snapshot').map((view) => view.refusal?.status ?? view.report.nodes.length)).toEqual([
      2, 1, 403, 2,
    ]);
    expect(stream.named('delta')).toEqual([]);
  });

  it.each([
    ['by itself', () => pass(RECHECK_MS)],
    ['at once when asked', () => (server.clusters.recheckViewers(), pass())],
  ])('ends on a revocation %s', async (_, wait) => {
    const stillValid = vi.fn().mockResolvedValueOnce(true).mockResolvedValue(false);
    const stream = readEvents(await server.connect({ stillValid }));
    await wait();
    expect([stream.events.at(-1).name, stream.ended()]).toEqual(['ended', true]);
  });

  it.each([
    ['fails', () => Promise.reject(new Error('store down'))],
    ['hangs', () => new Promise(() => {})],
  ])('closes without `ended` when the check of rights %s', async (_, check) => {
    const stream = readEvents(await server.connect({ stillValid: vi.fn(check).mockResolvedValueOnce(true) }));
    await pass(RECHECK_MS + RECHECK_DEADLINE_MS);
    expect([stream.named('ended'), stream.ended()]).toEqual([[], true]);
  });

  it('drops a viewer who does not read, and serves the others all the same', async () => {
    await server.connect();
    const reading = readEvents(await server.connect());
    for (let change = 1; change <= 8; change++) {
      prod.change({ report: reportWith(String(change).repeat(MOST_UNREAD_BYTES / 2)) });
      await settles(() => expect(reading.named('delta')).toHaveLength(change));
    }
    expect(server.socket.destroy).toHaveBeenCalledOnce();
    expect(reading.ended()).toBe(false);
  });

  it('leaves no timer or listener behind, whoever ends it', async () => {
    const [listeners, leaving] = [prod.listeners.size, new AbortController()];
    const [intervals, cleared] = [vi.spyOn(globalThis, 'setInterval'), vi.spyOn(globalThis, 'clearInterval')];
    await server.connect({}, { signal: leaving.signal });
    await (await server.connect()).body.cancel();
    await server.connect({}, { signal: AbortSignal.abort() });
    leaving.abort();
    expect(prod.listeners.size).toBe(listeners);
    expect(intervals.mock.results.length).toBe(6);
    expect(cleared.mock.calls.flat()).toEqual(expect.arrayContaining(intervals.mock.results.map(({ value }) => value)));
  });

  it('is one valid gzip file for a viewer who accepts that', async () => {
    const [zipped, plain] = [
      await server.connect({}, { headers: { 'accept-encoding': 'br, gzip' } }),
      await server.connect(),
    ];
    prod.change({ report: reportWith('zwölf') });
    server.clusters.closeSubscriptions();
    expect(server.socket.setHeader).toHaveBeenCalledExactlyOnceWith('content-encoding', 'gzip');
    const text = gunzipSync(await zipped.arrayBuffer()).toString();
    expect(text).toContain('zwölf');
    expect(text).toBe(await plain.text());
  });
});

describe('a read', () => {
  it.each(['report', 'view'])('of the %s answers 304 until something in the scope changes', async (part) => {
    const first = await server.get(part, { scope: SHOP });
    const again = () => server.get(part, { scope: SHOP }, { headers: { 'if-none-match': first.headers.get('etag') } });
    prod.change({ report: { ...reportWith('first', 'elsewhere'), observedAt: 'later' } });
    await pass(1000);
    expect((await again()).status).toBe(304);
    prod.change({ report: reportWith('second') });
    expect((await again()).status).toBe(200);
  });

  it('comes as gzip only to a client that accepts it', async () => {
    const accepting = (encodings) => server.get('report', {}, { headers: { 'accept-encoding': encodings } });
    expect(await (await accepting('br, gzip;q=0')).json()).toEqual(prod.report());
    expect(JSON.parse(gunzipSync(await (await accepting('gzip;q=0.5')).arrayBuffer()))).toEqual(prod.report());
    expect(server.socket.setHeader).toHaveBeenCalledExactlyOnceWith('content-encoding', 'gzip');
  });

  it('says when the data is stale, and the reason only to one who may read everything', async () => {
    prod.change({ connection: { state: 'stale', since: 'then', problem: { message: 'https://10.0.0.1 refused' } } });
    expect((await server.get('causes')).headers.get('holdup-connection')).toBe('stale');
    expect(await (await server.get('view')).text()).toContain('10.0.0.1');
    expect(await (await server.get('view', { scope: SHOP })).text()).not.toContain('10.0.0.1');
  });

  it('answers 404, 403 and 503 with the reason', async () => {
    const answer = async (response) => [(await response).status, (await (await response).json()).error.message];
    expect(await answer(server.get('report', {}, { name: 'nope' }))).toEqual([404, expect.stringContaining('nope')]);
    expect(await answer(server.get('causes', { scope: REFUSED }))).toEqual([403, 'No rights.']);
    prod.change({
      report: undefined,
      connection: { state: 'failed', since: 'then', problem: { message: 'Expired.' } },
    });
    expect(await answer(server.get('report'))).toEqual([503, 'Expired.']);
  });

  it('takes a past moment from history', async () => {
    const at = (time) => server.get('report', {}, { query: `?at=${time}` });
    expect(await (await at('2026-03-01T14:00:00+02:00')).json()).toEqual(reportWith('2026-03-01T12:00:00.000Z'));
    expect((await at('2020-03-01T14:00:00Z')).status).toBe(404);
    for (const bad of ['', 'yesterday', '1', '2026-03-01T14:00:00']) expect((await at(bad)).status).toBe(400);
  });

  it('selects no node that the viewer may not read', async () => {
    expect(await server.clusters.detail({ scope: SHOP }, 'prod', 'Kustomization/bank/vault')).toBeUndefined();
    expect(prod.detail).not.toHaveBeenCalled();
    expect(await server.clusters.detail({ scope: SHOP }, 'prod', 'Kustomization/shop/web')).toBeDefined();
  });

  it('of the fleet waits for no slow cluster', async () => {
    server = serve(prod, scriptedSession('slow', reportWith('')), scriptedSession('dead'));
    const asked = server.clusters.summaries({
      scopeOf: (name) => (name === 'slow' ? new Promise(() => {}) : EVERYTHING),
    });
    await pass(1000);
    expect(
      (await asked).map(
        ({ overview, refusal, connection }) => overview?.states.ready ?? refusal?.status ?? connection.state,
      ),
    ).toEqual([2, 503, 'connecting']);
  });
});
