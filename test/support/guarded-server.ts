import { once } from 'node:events';
import { createServer, request, type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { createAccess, type AccessOptions } from '@/lib/access/access';
import { accessSettings, type AccessSettings } from '@/lib/access/settings';
import type { Viewer } from '@/lib/engine/viewer';
import { sqliteStores } from './stores';

type Flags = Partial<Record<keyof AccessSettings, unknown>>;

export const settingsFrom = (flags: Flags) =>
  Object.fromEntries(
    Object.entries(accessSettings).map(([name, { schema }]) => [name, schema.parse(flags[name as keyof Flags])]),
  ) as AccessSettings;

interface Sent {
  method?: string;
  headers?: OutgoingHttpHeaders;
  /** A list is sent in chunks, with no declared length. */
  body?: string | string[];
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Unlike `fetch`, it sends the path and the headers just as they are given. */
const send = (port: number, path: string, { method, headers, body }: Sent = {}) =>
  new Promise<Answer>((resolve, reject) => {
    const outgoing = request({ host: '127.0.0.1', port, path, method, headers }, async (incoming) =>
      resolve({ status: incoming.statusCode ?? 0, headers: incoming.headers, body: await text(incoming) }),
    ).on('error', reject);
    if (Array.isArray(body)) for (const chunk of body) outgoing.write(chunk);
    outgoing.end(Array.isArray(body) ? undefined : body);
  });

/** The guard in front of a route that answers with what it was handed. Call it inside a test. */
export async function guardedServer(flags: Flags = {}, options: Partial<AccessOptions> & { port?: number } = {}) {
  const logged: string[] = [];
  const viewers: (Viewer | undefined)[] = [];
  const access = createAccess({
    settings: settingsFrom(flags),
    host: '127.0.0.1',
    basePath: '',
    store: options.store ?? (await sqliteStores.open()),
    log: pino({}, { write: (line: string) => void logged.push(line) }),
    ...options,
  });
  const server = createServer(async (incoming, response) => {
    const admission = await access.guard(incoming, response);
    if (!admission) return;
    viewers.push(admission.viewer);
    await setImmediate();
    const { 'content-security-policy': policy } = incoming.headers;
    response.end(
      JSON.stringify({ ...admission, policy, client: access.clientAddress(incoming), body: await text(incoming) }),
    );
  }).listen(options.port ?? 0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, logged, viewers, ask: (path: string, sent?: Sent) => send(port, path, sent) };
}
