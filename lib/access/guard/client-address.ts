import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { AddressTest } from '@/lib/common/addresses';

export const peerOf = (request: IncomingMessage): string =>
  (request.socket.remoteAddress ?? '').replace(/^::ffff:(?=\d+\.)/, '');

/** X-Forwarded-For is read from the right, and only as far as trusted proxies wrote it. */
export function clientAddress(request: IncomingMessage, isTrusted: AddressTest): string {
  const hops = String(request.headers['x-forwarded-for'] ?? '').split(',');
  let address = peerOf(request);
  while (isTrusted(address)) {
    const before = hops.pop()?.trim();
    if (!before || !isIP(before)) break;
    address = before;
  }
  return address;
}
