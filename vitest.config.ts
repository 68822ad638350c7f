import { availableParallelism } from 'node:os';
import { buildSync } from 'esbuild';
import { defineConfig, type Plugin } from 'vitest/config';

const resolve = { alias: { '@': import.meta.dirname } };
const realParts = '{lib,test}/**/*.real.test.ts';
const fromScratch = 'test/install.test.ts';

/** They replace modules, so they cannot share theirs with other files. */
const mocking = ['lib/server/responses/cluster-responses.test.ts', 'test/support/tools.test.ts'];

/** Vitest sends each call between modules through a getter, which makes the analysis several times slower than in the product. */
const bundledAnalysis: Plugin = {
  name: 'bundled-analysis',
  load(id) {
    if (!id.endsWith('/lib/analysis/analyse.ts')) return undefined;
    const options = { bundle: true, write: false, format: 'esm', packages: 'external', sourcemap: 'inline' } as const;
    return buildSync({ ...options, entryPoints: [id], outfile: `${id}.js` }).outputFiles[0]?.text;
  },
};

// The time limits only end a test that hangs, so they leave room for a loaded machine.
export default defineConfig({
  test: {
    // More than the cores, since a test against real servers often waits.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    reporters: ['default', ['junit', { outputFile: 'test-results/vitest.xml' }]],
    projects: [
      {
        resolve,
        plugins: [bundledAnalysis],
        test: {
          name: 'unit',
          include: ['{lib,components,test}/**/*.test.{ts,tsx}'],
          exclude: [realParts, fromScratch, ...mocking],
          // Loading the analysis anew for each file would take longer than most of the tests.
          isolate: false,
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      { resolve, test: { name: 'unit-mocking', include: mocking, testTimeout: 180_000 } },
      { resolve, test: { name: 'real', include: [realParts], testTimeout: 240_000, hookTimeout: 240_000 } },
      { resolve, test: { name: 'install', include: [fromScratch], testTimeout: 900_000, hookTimeout: 240_000 } },
    ],
  },
});
