import { expect, it } from 'vitest';
import { formatPeriod, parsePeriod } from './time';

it.each([
  ['45s', 45_000],
  ['90m', 5_400_000],
  ['8h', 28_800_000],
  ['7d', 604_800_000],
])('reads and writes the period %s', (text, milliseconds) => {
  expect([parsePeriod(text), formatPeriod(milliseconds)]).toEqual([milliseconds, text]);
});

it.each(['', '0d', '1.5h', '1h30m', '7w', '100000d'])('takes "%s" for no period', (text) => {
  expect(parsePeriod(text)).toBeUndefined();
});
