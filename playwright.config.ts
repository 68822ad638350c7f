import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findTool } from './test/support/tools';

const DISABLED_FEATURES = [
  // Chromium draws its own toolbar and address bar in renderers, anew for each test, at a third of a test's work.
  ...['InitialWebUI', 'WebUIReloadButton', 'WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  ...['PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'],
  // Only the last `--disable-features` counts, so these repeat Playwright's own.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'PaintHolding'],
  ...['AimEnabled', 'LensOverlay', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints'],
];

export default defineConfig({
  testDir: 'e2e',
  outputDir: 'test-results/e2e',
  fullyParallel: true,
  // One more than the cores, since a test often waits. Each has a browser and an API server of its own.
  workers: Math.min(availableParallelism() + 1, 6),
  // These only end a test that hangs, so they leave room for a loaded machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: process.env.CI === 'true',
  reporter: [['list'], ['junit', { outputFile: 'test-results/playwright.xml' }]],
  use: {
    viewport: { width: 1440, height: 900 },
    screenshot: 'only-on-failure',
    actionTimeout: 60_000,
    launchOptions: {
      executablePath: findTool('chromium'),
      args: [
        '--disable-gpu',
        '--disable-software-rasterizer',
        '--disable-quic',
        `--disable-features=${DISABLED_FEATURES.join(',')}`,
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
        // No page lives long enough to gain from the optimising compilers.
        '--js-flags=--no-turbofan --no-maglev',
      ],
    },
  },
});
