import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';

// Below the ports that the system hands out, or another socket could take one before its server has started.
const [FIRST, COUNT] = [20_000, 6000];

async function listenOn(port: number): Promise<Server | undefined> {
  const server = createServer().listen(port, '127.0.0.1').unref();
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** A port that no other test is given while this process lives, even when nothing listens on it. */
export async function freePort(): Promise<number> {
  const port = FIRST + randomInt(COUNT);
  // The lock is a second port, which the system frees however the process ends.
  const probe = (await listenOn(port + COUNT)) && (await listenOn(port));
  if (!probe) return freePort();
  await once(probe.ref().close(), 'close');
  return port;
}
