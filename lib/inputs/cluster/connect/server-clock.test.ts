import { expect, it, vi } from 'vitest';
import { skewWarning } from '@/lib/api/connection';
import { ServerClock } from './server-clock';

const SERVER = Date.parse('2026-01-01T12:00:00Z');
const answer = (clock, fastMs, tookMs = 20) =>
  clock.hear(new Date(SERVER).toUTCString(), SERVER + 500 + fastMs - tookMs, SERVER + 500 + fastMs);

it('leaves a clock that is right alone, however slow the answer', () => {
  const onChange = vi.fn();
  const clock = new ServerClock(onChange);
  answer(clock, 0);
  answer(clock, 1500);
  answer(clock, 60_000, 60_000);
  clock.hear(undefined, 0, 0);
  clock.hear('yesterday', 0, 0);
  expect([clock.at(SERVER), clock.skewSeconds, onChange.mock.calls]).toEqual([SERVER, undefined, []]);
});

it.each([
  [600, "Holdup's clock is 10 minutes ahead of the API server's."],
  [-600, "Holdup's clock is 10 minutes behind the API server's."],
  [10, undefined],
])('corrects a clock that is %i s fast', (fast, message) => {
  const clock = new ServerClock();
  answer(clock, fast * 1000);
  expect(clock.at(SERVER + fast * 1000)).toBe(SERVER);
  expect(skewWarning({ clockSkewSeconds: clock.skewSeconds })?.message).toBe(message);
});

it('holds steady from one answer to the next, and follows when the clock is set right', () => {
  const onChange = vi.fn();
  const clock = new ServerClock(onChange);
  for (const jitter of [0, 900, -900]) answer(clock, 600_000 + jitter);
  expect(onChange).toHaveBeenCalledTimes(1);
  answer(clock, 300);
  expect([clock.at(SERVER), clock.skewSeconds]).toEqual([SERVER, undefined]);
});
