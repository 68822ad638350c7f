import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '@/lib/common/user-error';
import { decode, gunzipIfPacked, TOO_LARGE } from './decode';
import { MAX_DUMP_BYTES, MAX_DUMP_FILES } from './limits';
import { ReadError } from './read-error';

const DUMP_FILE = /\.(ya?ml|json|jsonl|ndjson)(\.gz)?$/i;
const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission to read it is denied',
};

/** Hands the text of each file to `read`, and puts the file's name on any error. */
export async function readFiles(
  paths: readonly string[],
  read: (text: string, file: string, isInFolder: boolean) => void,
): Promise<void> {
  let room = MAX_DUMP_BYTES;
  for (const given of new Set(paths)) {
    for (const file of await withFileName(given, () => filesAt(given))) {
      const name = file === '-' ? 'standard input' : file;
      await withFileName(name, async () => {
        const bytes = gunzipIfPacked(await readBytes(file, room), room);
        room -= bytes.length;
        read(decode(bytes), name, file !== given);
      });
    }
  }
}

async function withFileName<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const problem = error instanceof ReadError ? error : new ReadError(FILE_PROBLEMS[code] ?? message);
    throw new UserError(`Cannot read ${problem.in(file)}.`);
  }
}

async function filesAt(given: string): Promise<string[]> {
  if (given === '-' || !(await stat(given)).isDirectory()) return [given];
  const files: string[] = [];
  const folders = [given];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      else if (DUMP_FILE.test(entry.name)) files.push(path.join(folder, entry.name));
    }
    if (files.length > MAX_DUMP_FILES) throw new ReadError(`it holds more than the limit of ${MAX_DUMP_FILES} files`);
  }
  if (!files.length) throw new ReadError('the folder holds no .yaml, .yml or .json file');
  return files.sort();
}

async function readBytes(file: string, room: number): Promise<Buffer> {
  if (file === '-' && process.stdin.isTTY) throw new ReadError('nothing is piped in');
  if (file !== '-' && (await stat(file)).size > room) throw new ReadError(TOO_LARGE);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > room) throw new ReadError(TOO_LARGE);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
