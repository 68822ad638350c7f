import { DAY, HOUR, MINUTE, SECOND } from './duration';
import { counted } from './format';

const UNITS = { day: DAY, hour: HOUR, minute: MINUTE, second: SECOND };
type Unit = keyof typeof UNITS;

/** The units to use from each length of time upwards, longest first. */
type Scale = readonly (readonly [from: number, large: Unit, small?: Unit])[];

const EXACT: Scale = [
  [DAY, 'day', 'hour'],
  [HOUR, 'hour', 'minute'],
  [MINUTE, 'minute', 'second'],
  [SECOND, 'second'],
];
const ROUGH: Scale = [
  [2 * DAY, 'day'],
  [10 * HOUR, 'hour'],
  [HOUR, 'hour', 'minute'],
  [MINUTE, 'minute'],
  [SECOND, 'second'],
];
const SPOKEN: Scale = [
  [2 * DAY, 'day'],
  [2 * HOUR, 'hour'],
  [MINUTE, 'minute'],
];

const abbreviated = (count: number, unit: Unit) => `${count}${unit[0]}`;

/** Undefined for a time shorter than the scale reaches. */
function format(milliseconds: number, scale: Scale, write = abbreviated): string | undefined {
  const [, large, small] = scale.find(([from]) => milliseconds >= from) ?? [];
  if (!large) return undefined;
  const whole = write(Math.floor(milliseconds / UNITS[large]), large);
  const rest = small && Math.floor((milliseconds % UNITS[large]) / UNITS[small]);
  return small && rest ? `${whole} ${write(rest, small)}` : whole;
}

/** How long something took: "45s", "1m 57s", "3h 5m". */
export const formatDuration = (milliseconds: number): string =>
  format(Math.round(milliseconds / SECOND) * SECOND, EXACT) ?? '0s';

/** How long something has lasted so far: "45s", "12m", "3h 5m", "2d". */
export const formatAge = (milliseconds: number): string => format(milliseconds, ROUGH) ?? '0s';

/** "12 minutes", where an engineer would read "12m". */
export const durationInWords = (milliseconds: number): string =>
  format(milliseconds, SPOKEN, counted) ?? 'less than a minute';
