import { defineConfig } from '@playwright/test';
import { findTool } from './test/support/tools';

export default defineConfig({
  testDir: 'e2e',
  // Each file starts servers of its own, so they take turns.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: process.env.CI === 'true',
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH || findTool('chromium'),
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
