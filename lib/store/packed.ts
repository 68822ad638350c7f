import { gunzipSync, gzipSync } from 'node:zlib';
import { restoreLists, type Shortened, shortenLists } from '../base/list-edits';
import { fromNewerRelease } from './store-error';

/**
 * The first byte of whatever is stored of a Report. When a Report changes in a way that old ones do not fit, raise it,
 * and make `unpack` convert the older formats: what users have stored must open in every later release.
 */
const FORMAT = 2;
/** Format 2 adds the edits of `shortenLists`. What has none is still written as format 1. */
const PLAIN_FORMAT = 1;

/** A Report, or a value that holds parts of one, for a `bytea` column. */
export function pack(value: unknown): Buffer {
  const shortened = shortenLists(value);
  const format = shortened === value ? PLAIN_FORMAT : FORMAT;
  return Buffer.concat([Buffer.of(format), gzipSync(JSON.stringify(shortened), { level: 3 })]);
}

export function unpack<Value>(packed: Uint8Array): Value {
  const [format = 0] = packed;
  if (format > FORMAT) throw fromNewerRelease('This stored view');
  const json: unknown = JSON.parse(gunzipSync(packed.subarray(1)).toString());
  return format > PLAIN_FORMAT ? restoreLists(json as Shortened<Value>) : (json as Value);
}
