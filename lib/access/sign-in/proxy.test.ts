import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { guardedServer } from '@/test/support/guarded-server';

const trusted = { auth: 'proxy', trustedProxy: ['127.0.0.0/8'] };
const elsewhere = { auth: 'proxy', trustedProxy: ['192.0.2.1'] };

describe('proxy mode', () => {
  it('takes the user and groups from the configured headers, with their prefixes', async () => {
    const flags = { proxyUserHeader: 'X-Email', proxyGroupsHeader: 'X-Teams', userPrefix: 'u:', groupPrefix: 'g:' };
    const { ask, viewers } = await guardedServer({ ...trusted, ...flags });
    const utf8 = Buffer.from('zoë').toString('latin1');
    await ask('/', {
      headers: { 'x-email': utf8, 'x-teams': ['shop, ,data', 'shop'], 'x-forwarded-groups': 'admins' },
    });
    expect(viewers[0].identity).toEqual({ user: 'u:zoë', groups: ['g:data', 'g:shop', 'system:authenticated'] });
  });

  it('believes no other address, whatever it claims to forward', async () => {
    const { ask } = await guardedServer(elsewhere);
    const answer = await ask('/', { headers: { 'x-forwarded-user': 'olivia', 'x-forwarded-for': '192.0.2.1' } });
    expect([answer.status, answer.body]).toEqual([401, expect.stringContaining('came from 127.0.0.1')]);
  });

  it('names the header that the proxy left out', async () => {
    const { ask } = await guardedServer(trusted);
    const answer = await ask('/', { headers: { 'x-forwarded-user': ' ', 'x-forwarded-groups': 'admins' } });
    expect([answer.status, answer.body]).toEqual([401, expect.stringContaining('x-forwarded-user')]);
  });

  it("ends a stream that has outlived a session's length", async () => {
    const { ask, viewers } = await guardedServer({ ...trusted, sessionHours: '1' });
    await ask('/', { headers: { 'x-forwarded-user': 'olivia' } });
    expect(await viewers[0].stillValid()).toBe(true);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await viewers[0].stillValid()).toBe(false);
  });

  it('refuses two names', async () => {
    const { ask } = await guardedServer(trusted);
    expect((await ask('/', { headers: { 'x-forwarded-user': ['olivia', 'tom'] } })).status).toBe(400);
  });

  it('signs out at the proxy, or says that it cannot', async () => {
    const withUrl = await guardedServer({ ...trusted, proxySignOutUrl: '/oauth2/sign_out' });
    expect((await withUrl.ask('/auth/sign-out', { method: 'POST' })).body).toBe('{"location":"/oauth2/sign_out"}');
    const without = await guardedServer(trusted);
    expect((await without.ask('/auth/sign-out', { method: 'POST' })).status).toBe(409);
  });

  it('is off in local mode, where the headers mean nothing', async () => {
    const { ask, viewers } = await guardedServer({ trustedProxy: ['127.0.0.1'] });
    await ask('/', { headers: { 'x-forwarded-user': 'olivia' } });
    expect(viewers).toEqual([{}]);
  });
});

describe("the client's address", () => {
  it.each([
    [trusted, '198.51.100.1, 203.0.113.9, 127.0.0.2', '203.0.113.9'],
    [trusted, 'nonsense', '127.0.0.1'],
    [trusted, '198.51.100.1, nonsense, 127.0.0.2', '127.0.0.2'],
    [trusted, '2001:db8::1', '2001:db8::1'],
    [elsewhere, '203.0.113.9', '127.0.0.1'],
  ])('with %j and X-Forwarded-For: %s is %s', async (flags, forwarded, client) => {
    const { ask } = await guardedServer(flags);
    const { body } = await ask('/share/token', { headers: { 'x-forwarded-for': forwarded } });
    expect(JSON.parse(body).client).toBe(client);
  });
});
