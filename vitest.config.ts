import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': import.meta.dirname } };
const realParts = '{lib,test}/**/*.real.test.ts';
const fromScratch = 'test/install.test.ts';

// The time limits only end a test that hangs, so they leave room for a loaded machine.
export default defineConfig({
  test: {
    // More than the cores, since a test against real servers often waits.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    reporters: ['default', ['junit', { outputFile: 'test-results/vitest.xml' }]],
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['{lib,components,test}/**/*.test.{ts,tsx}'],
          exclude: [realParts, fromScratch],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      { resolve, test: { name: 'real', include: [realParts], testTimeout: 240_000, hookTimeout: 240_000 } },
      { resolve, test: { name: 'install', include: [fromScratch], testTimeout: 900_000, hookTimeout: 240_000 } },
    ],
  },
});
