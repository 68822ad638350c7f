import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import proxyAddr from 'proxy-addr';
import type { AddressTest } from '@/lib/common/addresses';

const unmapped = (address = '') => address.replace(/^::ffff:(?=\d+\.)/, '');

export const peerOf = (request: IncomingMessage): string => unmapped(request.socket.remoteAddress);

/** X-Forwarded-For is read from the right, and only as far as trusted proxies wrote addresses in it. */
export const clientAddress = (request: IncomingMessage, isTrusted: AddressTest): string =>
  unmapped(proxyAddr.all(request, isTrusted).findLast(isIP));
