import type { IncomingMessage } from 'node:http';
import { Denial } from './denial';

/** Room for a link that names 10,000 nodes. */
export const MOST_BODY_BYTES = 1024 * 1024;

const tooLarge = () => new Denial(413, 'Too large', 'The body of a request may be 1 MiB at most.');

/** Reads a body of undeclared length to its end, then puts it back for the route. */
const measure = (request: IncomingMessage) =>
  new Promise<void>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (denial?: Denial) => {
      request.off('readable', take).off('close', onClose);
      if (denial) return reject(denial);
      if (size) request.unshift(Buffer.concat(chunks));
      resolve();
    };
    const onClose = () =>
      finish(new Denial(400, 'Incomplete request', 'The request ended before its body was complete.'));
    function take() {
      if (request.readableLength) {
        const chunk = request.read() as Buffer;
        size += chunk.length;
        chunks.push(chunk);
      }
      if (size > MOST_BODY_BYTES) finish(tooLarge());
      else if (request.complete) finish();
    }
    if (request.complete) take();
    else request.on('readable', take).on('close', onClose);
  });

export async function checkSize(request: IncomingMessage): Promise<void> {
  if (Number(request.headers['content-length']) > MOST_BODY_BYTES) throw tooLarge();
  if (request.headers['transfer-encoding']) await measure(request);
}
