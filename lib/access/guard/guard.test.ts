import { describe, expect, it } from 'vitest';
import { guardedServer } from '@/test/support/guarded-server';
import { MOST_BODY_BYTES } from './check-size';

const PROXY = { auth: 'proxy', trustedProxy: ['127.0.0.1'] };
const PORTAL = 'https://portal.example.com';

describe('the Host check', () => {
  it.each(['localhost:8080', '127.0.0.1', '[::1]:80', '10.1.2.3:8080', 'holdup.example.com', 'HOLDUP.flux.svc:80'])(
    'lets %s in',
    async (host) => {
      const { ask } = await guardedServer(
        { allowedHost: ['holdup.flux.svc'] },
        { publicUrl: 'https://holdup.example.com' },
      );
      expect((await ask('/', { headers: { host } })).status).toBe(200);
    },
  );

  it.each(['other.example', 'localhost.other.example', '127.0.0.1.other.example', 'other.example@localhost'])(
    'refuses %s on every route but the probes',
    async (host) => {
      const { ask } = await guardedServer();
      for (const path of ['/', '/api/v1/clusters', '/metrics', '/share/token', '/embed?token=x']) {
        const { status, body } = await ask(path, { headers: { host } });
        expect([status, JSON.parse(body).error.message]).toEqual([403, expect.stringContaining('--allowed-host')]);
      }
      expect((await ask('/healthz', { headers: { host } })).status).toBe(200);
    },
  );

  it('holds in proxy mode, where a rebound page could otherwise name any user', async () => {
    const { ask } = await guardedServer(PROXY);
    expect((await ask('/', { headers: { host: 'other.example', 'x-forwarded-user': 'root' } })).status).toBe(403);
  });
});

describe('the origin check', () => {
  const publicUrl = 'https://holdup.example.com';

  it.each([
    ['a plain API client', {}],
    ["Holdup's own page", { host: 'localhost:1', origin: 'http://localhost:1', 'sec-fetch-site': 'same-origin' }],
    ['its page over plain HTTP, which gets no Sec-Fetch-Site', { host: '10.0.0.1:1', origin: 'http://10.0.0.1:1' }],
    ['its page behind a proxy that rewrites Host', { origin: publicUrl }],
  ])('lets %s write', async (_name, headers) => {
    const { ask } = await guardedServer({}, { publicUrl });
    expect((await ask('/api/v1/links', { method: 'POST', headers, body: '{}' })).status).toBe(200);
  });

  it.each([
    ['another site', { origin: 'https://other.example' }],
    ['another port of this host', { host: 'localhost:1', origin: 'http://localhost:2' }],
    ['a sibling domain', { 'sec-fetch-site': 'same-site' }],
    ['a sandboxed frame', { origin: 'null' }],
    ['the portal that may frame the embed', { origin: PORTAL, 'sec-fetch-site': 'cross-site' }],
  ])('refuses every kind of write from %s, but no read', async (_name, headers) => {
    const { ask } = await guardedServer({ embedOrigin: [PORTAL] }, { publicUrl });
    for (const method of ['POST', 'PUT', 'PATCH', 'DELETE'])
      for (const path of ['/api/v1/links', '/share/token'])
        expect((await ask(path, { method, headers })).status).toBe(403);
    expect((await ask('/', { headers })).status).toBe(200);
  });
});

describe('the size limit', () => {
  const chunks = (bytes: number) => 'x'.repeat(bytes).match(/.{1,50000}/g) ?? [];

  it.each([0, 1, 70_000, MOST_BODY_BYTES])('hands on %i bytes whole, declared or in chunks', async (bytes) => {
    const { ask } = await guardedServer();
    const chunked = { body: chunks(bytes), headers: { 'transfer-encoding': 'chunked' } };
    for (const sent of [{ body: 'x'.repeat(bytes) }, chunked]) {
      const answer = await ask('/api/v1/links', { method: 'POST', ...sent });
      expect(JSON.parse(answer.body).body).toHaveLength(bytes);
    }
  });

  it('refuses one byte more, and goes on serving', async () => {
    const { ask, viewers } = await guardedServer();
    for (const body of ['x'.repeat(MOST_BODY_BYTES + 1), chunks(MOST_BODY_BYTES + 1)]) {
      const answer = await ask('/api/v1/links', { method: 'POST', body });
      expect([answer.status, answer.body]).toEqual([413, expect.stringContaining('1 MiB')]);
    }
    expect(viewers).toEqual([]);
    expect((await ask('/')).status).toBe(200);
  });

  it('refuses a declared length without waiting for the body', async () => {
    const { ask } = await guardedServer();
    const headers = { 'content-length': 2 ** 32, connection: 'close' };
    expect((await ask('/api/v1/links', { method: 'POST', headers, body: '{' })).status).toBe(413);
  });
});

describe('headers', () => {
  it('gives each response a fresh nonce, and the app that policy rather than the one a client sent', async () => {
    const { ask } = await guardedServer();
    const headers = { 'content-security-policy': "script-src 'nonce-chosen'" };
    const [first, second] = [await ask('/', { headers }), await ask('/')];
    const policy = first.headers['content-security-policy'];
    expect(policy).toMatch(/default-src 'none'; script-src 'self' 'nonce-[\w+/]{22}==' 'strict-dynamic';/);
    expect(JSON.parse(first.body).policy).toBe(policy);
    expect(second.headers['content-security-policy']).not.toBe(policy);
    expect(first.headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex, nofollow' });
  });

  it('lets the configured origins frame the embed, and nobody frame anything else', async () => {
    const { ask } = await guardedServer({ embedOrigin: [PORTAL] }, { basePath: '/holdup' });
    const framing = async (path: string) => {
      const { headers } = await ask(path);
      return [/frame-ancestors (.*)$/.exec(`${headers['content-security-policy']}`)?.[1], headers['x-frame-options']];
    };
    for (const path of ['/holdup/embed?namespace=shop', '/holdup/share/embed?token=x'])
      expect(await framing(path)).toEqual([PORTAL, undefined]);
    for (const path of ['/holdup', '/holdup/clusters/embed', '/holdup/share/token', '/holdup/embedded', '/embed'])
      expect(await framing(path)).toEqual(["'none'", 'DENY']);
  });

  it('lets nobody frame the embed until an origin is configured', async () => {
    const { ask } = await guardedServer();
    expect((await ask('/embed')).headers['content-security-policy']).toContain("frame-ancestors 'none'");
  });
});

describe('routes that need no sign-in', () => {
  it.each(['/healthz', '/readyz', '/share/token', '/share/_next/static/app.js', '/embed?token=x'])(
    '%s passes, and is never lent the rights of whoever is signed in',
    async (path) => {
      const { ask, viewers } = await guardedServer(PROXY);
      await ask(path);
      await ask(path, { headers: { 'x-forwarded-user': 'olivia' } });
      expect(viewers).toEqual([undefined, undefined]);
    },
  );

  it.each([
    ['/embed?namespace=shop', 401],
    ['/embed/view?token=x', 401],
    ['/shared', 401],
    ['/share/_next/image?url=/', 401],
    ['/healthz/more', 401],
    ['/api/v1/clusters?token=x', 401],
    ['/share/../api/v1/clusters', 400],
    ['/share/%2E%2e/api/v1/clusters', 400],
    ['/share/..\\api/v1/clusters', 400],
    ['//localhost/share/token', 401],
  ])('%s is not one of them', async (path, status) => {
    const { ask, viewers } = await guardedServer(PROXY);
    expect((await ask(path)).status).toBe(status);
    expect(viewers).toEqual([]);
  });
});
