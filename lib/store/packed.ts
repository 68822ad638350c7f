import { gunzipSync, gzipSync } from 'node:zlib';
import { fromNewerRelease } from './store-error';

/**
 * The first byte of whatever is stored of a Report. When a Report changes in a way that old ones do not fit, raise it,
 * and make `unpack` convert the older formats: what users have stored must open in every later release.
 */
const FORMAT = 1;

/** A Report, or a value that holds parts of one, for a `bytea` column. */
export const pack = (value: unknown): Buffer =>
  Buffer.concat([Buffer.of(FORMAT), gzipSync(JSON.stringify(value), { level: 3 })]);

export function unpack<Value>(packed: Uint8Array): Value {
  if ((packed[0] ?? 0) > FORMAT) throw fromNewerRelease('This stored view');
  return JSON.parse(gunzipSync(packed.subarray(1)).toString()) as Value;
}
