import { expect, it, onTestFinished } from 'vitest';
import { cookieBrowser } from '@/test/support/cookie-browser';
import { freePort } from '@/test/support/free-port';
import { guardedServer } from '@/test/support/guarded-server';
import { startOidcProvider } from '@/test/support/oidc-provider';
import { describeOnBothDatabases, describeOnPostgres, type Stores } from '@/test/support/stores';
import { sessionsIn } from './sessions';

/** A sign-in that begins on one replica and ends on another. */
async function signedInOnReplicas({ location, open }: Stores) {
  const port = await freePort();
  const publicUrl = `http://127.0.0.1:${port}`;
  const provider = await startOidcProvider({ holdup: publicUrl, accounts: { tom: { email: 'tom@example.com' } } });
  onTestFinished(provider.stop);
  const shared = await location();
  const one = await guardedServer(provider.flags, { publicUrl, port, store: await open(shared) });
  const two = await guardedServer(provider.flags, { publicUrl, store: await open(shared) });
  const browser = cookieBrowser();
  await browser.signIn(`http://127.0.0.1:${two.port}/auth/sign-in`, 'tom');
  return { one, two, headers: { cookie: browser.cookie() } };
}

describeOnBothDatabases('sessions', (stores) => {
  it('work on every replica, and end on all at sign-out', async () => {
    const { one, two, headers } = await signedInOnReplicas(stores);
    expect((await two.ask('/', { headers })).body).toContain('tom@example.com');
    await one.ask('/auth/sign-out', { method: 'POST', headers });
    expect(await two.viewers[0].stillValid()).toBe(false);
    expect((await two.ask('/', { headers })).status).toBe(401);
  });

  it('are swept out once expired', async () => {
    const store = await stores.open();
    const sessions = sessionsIn(store);
    await sessions.open({ user: 'gone', groups: [] }, -1);
    const secret = await sessions.open({ user: 'here', groups: ['nul\0'] }, 60_000);
    expect(await store.use((db) => db.selectFrom('sessions').selectAll().execute())).toHaveLength(1);
    expect(await sessions.find(secret)).toEqual({ user: 'here', groups: ['nul\0'] });
  });
});

describeOnPostgres('sessions', (stores, server) => {
  it('let nobody in while the database is down, and carry on when it is back', async () => {
    const { one, headers } = await signedInOnReplicas(stores);
    await server().stop();
    try {
      expect((await one.ask('/', { headers })).status).toBe(503);
      await expect(one.viewers[0].stillValid()).rejects.toThrow(/cannot use/);
      expect((await one.ask('/readyz')).status).toBe(200);
    } finally {
      await server().start();
    }
    await expect.poll(async () => (await one.ask('/', { headers })).status, { timeout: 30_000 }).toBe(200);
  });
});
