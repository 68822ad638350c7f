import { test as base, expect } from '@playwright/test';
import { startHoldup, type Holdup } from '../test/support/holdup';
import { hasTools } from '../test/support/tools';

export const test = base.extend<{ serve: typeof startHoldup; hasBrowser: void }, { demo: Holdup }>({
  hasBrowser: [
    async ({}, provide) => {
      base.skip(!process.env.CHROMIUM_PATH && !hasTools('chromium'), 'Chromium is not installed');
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

  /** The demo, held still at its incident. All tests share it. */
  demo: [
    async ({}, provide) => {
      const holdup = await startHoldup(['--demo', '--demo-speed', '0']);
      await provide(holdup);
      await holdup.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

export { expect };
