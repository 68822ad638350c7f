import { expect, test } from 'vitest';
import { durationInWords, formatAge, formatDuration } from './format-duration';

test.each([
  [-5, '0s', '0s', 'less than a minute'],
  [0.499, '0s', '0s', 'less than a minute'],
  [59.5, '1m', '59s', 'less than a minute'],
  [60, '1m', '1m', '1 minute'],
  [117, '1m 57s', '1m', '1 minute'],
  [3600, '1h', '1h', '60 minutes'],
  [7140, '1h 59m', '1h 59m', '119 minutes'],
  [7200, '2h', '2h', '2 hours'],
  [11_130, '3h 5m', '3h 5m', '3 hours'],
  [39_900, '11h 5m', '11h', '11 hours'],
  [90_000, '1d 1h', '25h', '25 hours'],
  [172_800, '2d', '2d', '2 days'],
  [262_800, '3d 1h', '3d', '3 days'],
])('%d seconds read as %s, %s or %s', (seconds, ...words) => {
  expect([formatDuration, formatAge, durationInWords].map((format) => format(seconds * 1000))).toEqual(words);
});
