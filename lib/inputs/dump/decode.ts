import { stripVTControlCharacters } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { MAX_DUMP_BYTES, MEBIBYTE } from './limits';
import { countLines, CUT_OFF, ReadError } from './read-error';

export const TOO_LARGE = `the dump is larger than the limit of ${MAX_DUMP_BYTES / MEBIBYTE} MiB. Dump fewer kinds or namespaces`;

export function gunzipIfPacked(bytes: Buffer, room: number): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: Math.max(1, room) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_BUFFER_TOO_LARGE') throw new ReadError(TOO_LARGE);
    throw new ReadError(code === 'Z_BUF_ERROR' ? `the gzip data ends early: ${CUT_OFF}` : `bad gzip data (${message})`);
  }
}

/** Text with plain newlines and no colours, from whatever a shell or an editor saved. */
export function decode(bytes: Buffer): string {
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04' || bytes.toString('latin1', 257, 262) === 'ustar')
    throw new ReadError('this is an archive. Unpack it and give the folder');
  // Concatenated files have a byte-order mark each.
  let text = new TextDecoder(encodingOf(bytes)).decode(bytes).replaceAll('\uFEFF', '');
  if (text.includes('\r')) text = text.replace(/\r*\n|\r+/g, '\n');
  if (text.includes('\x1b')) text = stripVTControlCharacters(text);
  const nul = text.indexOf('\0');
  if (nul >= 0) throw new ReadError('this is binary data, or text in mixed encodings', countLines(text, 0, nul) + 1);
  return text;
}

/** By the YAML specification's rule, which tells UTF-16 without a byte-order mark too. The web's decoders do not. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}
