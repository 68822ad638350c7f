import { defineConfig } from 'vitest/config';

const resolve = { alias: { '@': import.meta.dirname } };
const realParts = '{lib,test}/**/*.real.test.ts';

export default defineConfig({
  test: {
    projects: [
      {
        resolve,
        test: {
          name: 'unit',
          include: ['{lib,components,test}/**/*.test.{ts,tsx}'],
          exclude: [realParts],
          testTimeout: 60_000,
        },
      },
      {
        resolve,
        // Each file starts servers of its own, so they take turns.
        test: {
          name: 'real',
          include: [realParts],
          fileParallelism: false,
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
