import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { cookieBrowser } from '@/test/support/cookie-browser';
import { freePort } from '@/test/support/free-port';
import { guardedServer } from '@/test/support/guarded-server';
import { startOidcProvider } from '@/test/support/oidc-provider';
import { sqliteStores } from '@/test/support/stores';

const accounts = {
  tom: {
    email: 'tom@example.com',
    email_verified: true,
    groups: ['shop', 'data'],
    preferred_username: 'tom',
    roles: 'dev',
    oid: '4d1f21fa',
  },
  unverified: { email: 'tom@example.com', email_verified: false },
  nameless: {},
};
const TOM = { user: 'tom@example.com', groups: ['data', 'shop', 'system:authenticated'] };

async function setUp({ flags = {}, basePath = '', ...options } = {}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}${basePath}`;
  const provider = await startOidcProvider({ holdup: url, accounts, ...options });
  onTestFinished(provider.stop);
  const store = await sqliteStores.open();
  const server = await guardedServer({ ...provider.flags, ...flags }, { port, publicUrl: url, basePath, store });
  return { ...server, url, provider, store, browser: cookieBrowser() };
}

afterEach(() => vi.useRealTimers());

describe('signing in', () => {
  it.each([
    ['claims from the userinfo endpoint', {}],
    ['claims in the ID token', { claimsInIdToken: true }],
    ['a public client', { publicClient: true }],
    ["Google's reading of the client id", { like: 'google' as const }],
    ['a sub-path', { basePath: '/holdup' }],
  ])('returns to the page that was asked for, with %s', async (_name, options) => {
    const { url, browser } = await setUp(options);
    const page = await browser.signIn(`${url}/clusters/prod?view=table`, 'tom');
    expect(page.url).toBe(`${url}/clusters/prod?view=table`);
    expect((await page.json()).viewer).toEqual({ identity: TOM });
  });

  it('reads the configured claims and adds the prefixes', async () => {
    const flags = {
      oidcUserClaim: 'preferred_username',
      oidcGroupsClaim: 'roles',
      oidcExtra: ['oid=oid', 'example.com/team=absent'],
      userPrefix: 'o:',
      groupPrefix: 'o:',
    };
    const { url, browser } = await setUp({ flags });
    const { viewer } = await (await browser.signIn(url, 'tom')).json();
    expect(viewer.identity).toEqual({
      user: 'o:tom',
      groups: ['o:dev', 'system:authenticated'],
      extra: { oid: ['4d1f21fa'] },
    });
  });

  it('answers 401, not a redirect, to what is no page', async () => {
    const { ask } = await setUp();
    expect((await ask('/api/v1/clusters')).status).toBe(401);
    expect((await ask('/api/v1/clusters', { headers: { cookie: 'holdup-session=made-up' } })).status).toBe(401);
    expect((await ask('/embed?namespace=shop', { headers: { accept: 'text/html' } })).status).toBe(401);
  });

  it('does not return to another site', async () => {
    const { url, browser } = await setUp();
    const back = await browser.signIn(`${url}/auth/sign-in?return=//other.example/`, 'tom', '/auth/callback');
    expect((await browser.step(back.headers.get('location'))).headers.get('location')).toBe('/');
  });

  it('lets two tabs sign in at once, and keeps few attempts', async () => {
    const { url, browser } = await setUp();
    for (let tab = 0; tab < 10; tab++) await browser.step(`${url}/auth/sign-in`);
    expect(browser.jar.size).toBe(4);
    const first = await browser.signIn(`${url}/first`, 'tom', '/auth/callback');
    await browser.step(`${url}/auth/sign-in?return=/second`);
    expect((await browser.open(first.headers.get('location'))).url).toBe(`${url}/first`);
  });

  it('keeps the cookie from scripts and other sites, and out of the store and the log', async () => {
    const { url, browser, store, logged, provider } = await setUp();
    const callback = (await browser.signIn(url, 'tom', '/auth/callback')).headers.get('location');
    const cookies = (await browser.step(callback)).headers.getSetCookie();
    expect(cookies.at(-1)).toMatch(/^holdup-session=[\w-]{43}; Max-Age=43200; Path=\/; HttpOnly; SameSite=Lax$/);
    const kept = JSON.stringify([await store.use((db) => db.selectFrom('sessions').selectAll().execute()), logged]);
    expect(kept).toContain('signed in');
    for (const secret of [
      browser.jar.get('holdup-session'),
      provider.secret,
      new URL(callback).searchParams.get('code'),
    ])
      expect(kept).not.toContain(secret);
  });

  it('sets host-only secure cookies behind HTTPS', async () => {
    const { provider } = await setUp();
    const { ask } = await guardedServer(provider.flags, { publicUrl: 'https://holdup.example.com' });
    expect((await ask('/auth/sign-in')).headers['set-cookie']).toEqual([
      expect.stringMatching(/^__Host-.*; Path=\/; HttpOnly; Secure; SameSite=Lax$/),
    ]);
  });
});

describe('a sign-in that fails says why, and opens no session', () => {
  it.each([
    ['unverified', 'has not verified the address'],
    ['nameless', 'no &#34;email&#34; claim'],
    ['stranger', 'no &#60;such&#62; account'],
  ])('%s', async (account, words) => {
    const { url, browser } = await setUp();
    const page = await browser.signIn(url, account);
    expect([page.status, await page.text()]).toEqual([403, expect.stringContaining(words)]);
    expect(browser.jar.has('holdup-session')).toBe(false);
  });

  it("another browser's callback", async () => {
    const { url, browser } = await setUp();
    const callback = new URL((await browser.signIn(url, 'tom', '/auth/callback')).headers.get('location'));
    const other = cookieBrowser();
    expect((await other.step(callback.href)).status).toBe(400);

    // With an attempt of its own, it still lacks the verifier that the code was issued for.
    const begun = new URL((await other.step(`${url}/auth/sign-in`)).headers.get('location'));
    callback.searchParams.set('state', begun.searchParams.get('state'));
    expect((await other.step(callback.href)).status).toBe(403);
    expect(other.jar.has('holdup-session')).toBe(false);
  });

  it('a provider that is down, until it is back', async () => {
    const { url, browser, provider } = await setUp({ publicClient: true });
    provider.stop();
    const page = await browser.open(url);
    expect([page.status, await page.text()]).toEqual([503, expect.stringContaining('ECONNREFUSED')]);
    const port = Number(new URL(provider.issuer).port);
    onTestFinished((await startOidcProvider({ holdup: url, accounts, publicClient: true, port })).stop);
    expect((await browser.signIn(url, 'tom')).status).toBe(200);
  });
});

describe('a session', () => {
  it('expires, also for a stream that is open', async () => {
    const { url, browser, viewers, ask } = await setUp({ flags: { sessionHours: '2' } });
    await browser.signIn(url, 'tom');
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1.9 * 3600_000 });
    expect(await viewers[0].stillValid()).toBe(true);
    vi.setSystemTime(Date.now() + 0.2 * 3600_000);
    expect(await viewers[0].stillValid()).toBe(false);
    expect((await ask('/', { headers: { cookie: browser.cookie() } })).status).toBe(401);
  });

  it('signs out at Okta, with an ID token that a copy of the store does not give away', async () => {
    const { url, browser, store } = await setUp({ like: 'okta' });
    await browser.signIn(url, 'tom');
    const stored = JSON.stringify(await store.use((db) => db.selectFrom('sessions').selectAll().execute()));
    const { location } = await (await browser.step(`${url}/auth/sign-out`, { method: 'POST' })).json();
    expect(await (await browser.step(location)).text()).toContain('Sign out here too');
    expect(stored).not.toContain(new URL(location).searchParams.get('id_token_hint').split('.')[1]);
  });

  it("ends at sign-out, which leads on to the provider's own", async () => {
    const { url, browser, viewers, ask, provider } = await setUp();
    await browser.signIn(url, 'tom');
    const headers = { cookie: browser.cookie() };
    const foreign = await ask('/auth/sign-out', {
      method: 'POST',
      headers: { ...headers, origin: 'https://other.example' },
    });
    expect([foreign.status, await viewers[0].stillValid()]).toEqual([403, true]);

    const { location } = await (await browser.step(`${url}/auth/sign-out`, { method: 'POST' })).json();
    expect(location).toContain(`${provider.issuer}/session/end?`);
    expect(await viewers[0].stillValid()).toBe(false);
    expect((await ask('/', { headers })).status).toBe(401);
    expect(browser.jar.has('holdup-session')).toBe(false);
  });
});
