import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

// Below the ports that the system hands out, or another socket could take one before its server has started.
const [FIRST, COUNT] = [20_000, 12_000];
let turn = randomInt(COUNT);

/** Never the same one twice in a row. */
export async function freePort(): Promise<number> {
  const port = FIRST + (turn++ % COUNT);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(server.close(), 'close');
  return port;
}
