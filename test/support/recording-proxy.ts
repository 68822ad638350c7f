import { once } from 'node:events';
import { createServer, request, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A sign-in proxy for one audience, which keeps every byte that it passes back, uncompressed. */
export async function startRecordingProxy(port: number, identity: OutgoingHttpHeaders = {}) {
  const answers: { path: string; status: number; chunks: Buffer[] }[] = [];
  const server = createServer((incoming, response) => {
    const { method, url: path = '' } = incoming;
    const headers = { ...incoming.headers, ...identity, 'accept-encoding': 'identity' };
    const outgoing = request({ host: '127.0.0.1', port, method, path, headers }, (answer) => {
      const status = answer.statusCode ?? 0;
      const chunks = [Buffer.from(answer.rawHeaders.join('\n'))];
      answers.push({ path, status, chunks });
      answer.on('data', (chunk) => chunks.push(chunk)).pipe(response.writeHead(status, answer.headers));
    });
    incoming.pipe(outgoing.on('error', () => response.destroy()));
    response.on('close', () => outgoing.destroy());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    answers: () => answers.map(({ chunks, ...rest }) => ({ ...rest, text: Buffer.concat(chunks).toString() })),
    stop: () => void server.close().closeAllConnections(),
  };
}
