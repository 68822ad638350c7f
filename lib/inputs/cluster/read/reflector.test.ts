import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { idsOf, NO_WANTS, QUICK, untilState } from '@/test/support/cluster-input';
import { until } from '@/test/support/until';
import { ClusterInput } from '../cluster-input';

// A real API server cannot be made to stall between two pages, or to cut an event in half.

const GROUP_VERSION = 'kustomize.toolkit.fluxcd.io/v1';
const DISCOVERY = {
  '/apis': { groups: [{ name: 'kustomize.toolkit.fluxcd.io', versions: [{ groupVersion: GROUP_VERSION }] }] },
  [`/apis/${GROUP_VERSION}`]: { resources: [{ name: 'kustomizations', kind: 'Kustomization', namespaced: true }] },
  '/api/v1': { resources: [{ name: 'configmaps', kind: 'ConfigMap', namespaced: true }] },
};

const item = (name, resourceVersion = '1', spec = {}) => ({
  metadata: { namespace: 'n', name, resourceVersion },
  spec,
});
const page = (items, more = {}) => JSON.stringify({ items, metadata: { resourceVersion: '10', ...more } });
const event = (type, object) => `${JSON.stringify({ type, object })}\n`;
const names = (input) => idsOf(input)?.map((id) => id.split('/').at(-1));

/** An input over a server whose lists and watches wait for the test to answer them, in order. */
async function scripted(options = {}, { others = 0, onChange = () => {} } = {}) {
  const waiting = [];
  const server = createServer((request, response) => {
    if (request.url in DISCOVERY) response.end(JSON.stringify(DISCOVERY[request.url]));
    else if (request.url.includes('resourceVersion=0')) response.end(page([], { resourceVersion: '7' }));
    else if (request.url.endsWith('limit=1')) response.end(page([], { remainingItemCount: others }));
    else waiting.push({ query: Object.fromEntries(new URLSearchParams(request.url.split('?')[1])), request, response });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const target = { server: `http://127.0.0.1:${server.address().port}`, cluster: {}, user: {}, namespace: '' };
  const input = new ClusterInput('test', () => target, { watch: true, timing: { ...QUICK, grace: 50 }, ...options });
  onTestFinished(async () => {
    await input.stop();
    server.close().closeAllConnections();
  });
  input.start(onChange);
  return { input, next: () => until('a request comes', () => waiting.shift()) };
}

test('a relist shows the old objects, marked stale, until its last page', async () => {
  const { input, next } = await scripted();
  (await next()).response.end(page([item('a'), item('b'), item('gone')]));
  (await next()).response.end(event('ERROR', { code: 410, message: 'too old resource version' }));
  const [a, b] = input.observe().objects;

  (await next()).response.end(page([item('a')], { continue: 'more' }));
  const last = await next();
  expect(last.query.continue).toBe('more');
  await untilState(input, 'stale');
  expect(names(input)).toEqual(['a', 'b', 'gone']);

  last.response.end(page([item('b', '2'), item('new')]));
  await untilState(input, 'live');
  expect(names(input)).toEqual(['a', 'b', 'new']);
  expect([a, b].map((object) => input.observe().objects.includes(object))).toEqual([true, false]);
});

test.each([true, false])(
  'a list waits out a 429, and starts over when its page has expired (watch: %s)',
  async (watch) => {
    const { input, next } = await scripted({ watch, timing: QUICK });
    (await next()).response.writeHead(429, { 'retry-after': '1' }).end();
    (await next()).response.end(page([item('old')], { continue: 'more' }));
    (await next()).response.writeHead(410).end();
    const again = await next();
    expect(again.query.continue).toBeUndefined();
    expect(input.observe()).toBeUndefined();
    again.response.end(page([item('a')]));
    await untilState(input, 'live');
    expect(names(input)).toEqual(['a']);
  },
);

test('an event may be cut anywhere, and a watch resumes from the last bookmark', async () => {
  const { input, next } = await scripted();
  (await next()).response.end(page([item('a')]));
  const { query, response } = await next();
  expect(query).toMatchObject({ watch: 'true', resourceVersion: '10' });

  const bytes = Buffer.from(event('DELETED', item('a', '11')) + event('ADDED', item('b', '12', { path: './été' })));
  const cut = bytes.indexOf('é') + 1;
  response.write(bytes.subarray(0, cut));
  await until('the first event is read', () => names(input).length === 0);
  response.write(bytes.subarray(cut));
  expect((await until('the second is', () => input.observe().objects[0])).spec.path).toBe('./été');

  response.end(event('BOOKMARK', { metadata: { resourceVersion: '99' } }));
  expect((await next()).query.resourceVersion).toBe('99');
});

test('a closed connection is stale without any grace', async () => {
  const { input, next } = await scripted({ timing: { ...QUICK, grace: 600_000 } });
  (await next()).response.end(page([item('a')]));
  const { response } = await next();
  response.write(event('ADDED', item('b')));
  await until('the watch is open', () => names(input).length === 2);
  response.destroy();
  await untilState(input, 'stale');
  expect(names(input)).toEqual(['a', 'b']);
});

test('an answer that is no list is not taken for an empty one', async () => {
  const { input, next } = await scripted();
  (await next()).response.end('{"status":"ok"}');
  await untilState(input, 'failed');
  expect(input.observe()).toBeUndefined();
});

test('the contents of ConfigMaps are never asked for', async () => {
  const { input, next } = await scripted();
  await next();
  input.want({ ...NO_WANTS, kinds: [{ group: '', kind: 'ConfigMap', namespaces: [] }] });
  const list = await next();
  expect(list.request.headers.accept).toBe('application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1');
  list.response.end(page([]));
  expect((await next()).request.headers.accept).toBe('application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1');
});

test('a short first list is a consistent read', async () => {
  const { next } = await scripted({}, { others: 99 });
  expect((await next()).query).toEqual({ limit: '500' });
});

test("a longer first list is paged at the version of the server's cache, and from etcd once that is gone", async () => {
  const { input, next } = await scripted({}, { others: 500 });
  const exact = await next();
  expect(exact.query).toEqual({ limit: '500', resourceVersion: '7', resourceVersionMatch: 'Exact' });
  exact.response.writeHead(410).end(JSON.stringify({ kind: 'Status', code: 410 }));
  const plain = await next();
  expect(plain.query).toEqual({ limit: '500' });
  plain.response.end(page([item('a')]));
  await input.settled();
  expect(names(input)).toEqual(['a']);
});

test('a change is announced, and a new plan that changes nothing is not', async () => {
  const onChange = vi.fn();
  const { input, next } = await scripted({}, { onChange });
  (await next()).response.end(page([item('a')]));
  const watch = await next();
  await untilState(input, 'live');
  input.observe();
  onChange.mockClear();

  input.want({ ...NO_WANTS, kinds: [{ group: 'kustomize.toolkit.fluxcd.io', kind: 'Kustomization', namespaces: [] }] });
  expect(onChange).not.toHaveBeenCalled();

  input.want({ ...NO_WANTS, kinds: [{ group: '', kind: 'ConfigMap', namespaces: ['n'] }] });
  expect(onChange).toHaveBeenCalledOnce();
  watch.response.end();
});
