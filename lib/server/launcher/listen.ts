import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UserError } from '@/lib/common/user-error';
import { within } from '@/lib/common/within';

/** Returns the origin at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new UserError(`Port ${port} is in use.`, 'Choose another with --port.');
    throw new UserError(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`, 'Check --host and --port.');
  }
  const { address, family, port: taken } = server.address() as AddressInfo;
  if (address === '0.0.0.0' || address === '::') return `http://localhost:${taken}`;
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${taken}`;
}

/** Takes no more connections, and gives open requests this long to finish. */
export async function drain(server: Server, milliseconds: number): Promise<void> {
  const closed = once(server.close(), 'close');
  const sweep = setInterval(() => server.closeIdleConnections(), 25);
  await within(milliseconds, closed);
  clearInterval(sweep);
  server.closeAllConnections();
}
