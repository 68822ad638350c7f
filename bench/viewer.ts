import { EventEmitter, on } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import type { Served } from './stand';

/** Enough of an event to tell what a small delta is about. */
const HEAD_LENGTH = 4000;

export function requestStream(
  { cluster }: Pick<Served, 'cluster'>,
  encoding: string,
  route = 'compact/stream',
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) =>
    get(`${cluster}/${route}`, { agent: false, headers: { 'accept-encoding': encoding } }, resolve).on('error', reject),
  );
}

/** A stream as a browser takes it, without the cost of parsing it. Resolves once it has its snapshot. */
export async function openViewer(served: Pick<Served, 'cluster'>, route?: string) {
  const response = await requestStream(served, 'gzip', route);
  if (response.statusCode !== 200) throw new Error(`The stream answered ${response.statusCode}.`);
  const events = new EventEmitter();
  const body = response.headers['content-encoding'] === 'gzip' ? response.pipe(createGunzip()) : response;
  let [head, size, last] = ['', 0, ''];
  body.on('error', () => {});
  body.on('data', (chunk: Buffer) => {
    // An event ends in a blank line, which may lie across two chunks.
    const parts = (last + chunk.toString('latin1')).split('\n\n');
    last = parts.at(-1)?.endsWith('\n') ? '\n' : '';
    parts.forEach((part, index) => {
      if (head.length < HEAD_LENGTH) head += part.slice(0, HEAD_LENGTH);
      size += part.length;
      if (index === parts.length - 1) return;
      events.emit(/^event: (\w+)/.exec(head)?.[1] ?? 'other', size, head);
      [head, size] = ['', 0];
    });
  });
  /** The size, before compression, of the next event of this name that mentions `subject`. */
  async function next(name: string, subject = ''): Promise<number> {
    for await (const [length, start] of on(events, name, { signal: AbortSignal.timeout(60_000) }))
      if (start.includes(subject)) return length;
    throw new Error('The stream ended.');
  }
  return { snapshotBytes: await next('snapshot'), next, close: () => response.destroy() };
}
