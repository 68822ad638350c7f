import { expect, test } from 'vitest';
import { TIMING, timingForWatch } from './timing';

test('the default watch gives the default timings', () => {
  expect(TIMING).toMatchObject(timingForWatch(TIMING.watch));
});

test.each([1000, TIMING.watch])(
  'with a watch of %i ms, silence is noticed after the watch and within 45 s',
  (watch) => {
    const { silence } = timingForWatch(watch);
    expect(silence).toBeGreaterThan(watch);
    expect(silence + TIMING.grace).toBeLessThan(45_000);
  },
);
