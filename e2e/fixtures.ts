import { test as base, expect } from '@playwright/test';
import { startApiServer, type ApiServer } from '../test/support/api-server';
import { startHoldup, type Holdup } from '../test/support/holdup';
import { hasTools } from '../test/support/tools';

/** Retries within a second, and learns of a withdrawn right within a few. */
export const QUICK_FLAGS = ['--watch-seconds', '6', '--grant-seconds', '3'];

// Each server that a worker runs is ended by a listener for its exit.
process.setMaxListeners(30);

interface TestFixtures {
  hasBrowser: void;
  serve: typeof startHoldup;
}

/** The tests of one worker share these, one after another. */
interface WorkerFixtures {
  serveShared(args: string[]): Promise<Holdup>;
  demo: Holdup;
  api: ApiServer;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  hasBrowser: [
    async ({}, provide) => {
      base.skip(!hasTools('chromium'), 'Chromium is not installed');
      await provide();
    },
    { auto: true },
  ],

  /** Starts a Holdup that is stopped after the test. Its log is attached if the test fails. */
  serve: async ({}, provide, testInfo) => {
    const started: Holdup[] = [];
    await provide(async (args, options) => {
      const holdup = await startHoldup(args, options);
      started.push(holdup);
      return holdup;
    });
    await Promise.all(started.map((holdup) => holdup.stop()));
    if (testInfo.status !== testInfo.expectedStatus)
      for (const holdup of started) await testInfo.attach('holdup.log', { body: holdup.log() });
  },

  /** Starts one Holdup for each list of arguments, for tests that leave it as they found it. */
  serveShared: [
    async ({}, provide) => {
      const started = new Map<string, Holdup>();
      await provide(async (args) => {
        const key = args.join(' ');
        if (!started.has(key)) started.set(key, await startHoldup(args));
        return started.get(key)!;
      });
      await Promise.all([...started.values()].map((holdup) => holdup.stop()));
    },
    { scope: 'worker' },
  ],

  /** The demo, held still at its incident. */
  demo: [
    async ({ serveShared }, provide) => provide(await serveShared(['--demo', '--demo-speed', '0'])),
    { scope: 'worker' },
  ],

  /** A test loads the case that it needs, and starts the server again if it kills it. `olga` may read every case. */
  api: [
    async ({}, provide) => {
      const api = await startApiServer({ users: { holdup: [], narrow: [] } });
      await api.grant({ user: 'olga' });
      await provide(api);
      await api.stop();
    },
    { scope: 'worker' },
  ],
});

export { expect };
