import { DAY, HOUR, MINUTE, SECOND } from '@/lib/base/duration';

/** "2026-12-25 03:47:19 UTC", for text that leaves the page. */
export const utc = (time: number | string): string =>
  `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

const UNITS = [
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
] as const;

/** A length of time as people type it, "90m", "24h" or "7d", in milliseconds. Undefined for anything else. */
export function parsePeriod(text: string): number | undefined {
  const [, count, unit] = /^([1-9]\d{0,4})([dhms])$/.exec(text) ?? [];
  const size = UNITS.find(([name]) => name === unit)?.[1];
  return size && Number(count) * size;
}

/** The reverse of `parsePeriod`, in the largest unit that fits exactly. */
export function formatPeriod(milliseconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => milliseconds % each === 0) ?? ['s', SECOND];
  return `${Math.floor(milliseconds / size)}${unit}`;
}
