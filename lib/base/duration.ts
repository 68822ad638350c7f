export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Readonly<Record<string, number>> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR };
const TEN_YEARS = 10 * 365 * DAY;

/** A Go duration such as `1h30m`, in milliseconds. */
export function duration(value: unknown): number | undefined {
  if (typeof value !== 'string' || value.length > 40 || !/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(value)) return undefined;
  let total = 0;
  for (const part of value.match(/[\d.]+[a-z]+/g) ?? [])
    total += parseFloat(part) * (UNITS[part.replace(/[\d.]+/, '')] ?? 0);
  return Math.min(total, TEN_YEARS);
}

export const isoTime = (at: number): string => new Date(at).toISOString();

/** For sentences, which are read in many time zones. */
export const spokenTime = (at: number): string => `${isoTime(at).slice(0, 16).replace('T', ' ')} UTC`;

export const latest = (...times: (number | undefined)[]): number | undefined =>
  times.reduce((newest, at) => (newest === undefined || (at !== undefined && at > newest) ? at : newest), undefined);

export const earliest = (...times: (number | undefined)[]): number | undefined =>
  times.reduce((oldest, at) => (oldest === undefined || (at !== undefined && at < oldest) ? at : oldest), undefined);
