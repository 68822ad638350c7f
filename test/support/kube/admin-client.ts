import { readFileSync } from 'node:fs';
import { Agent, request, type RequestOptions } from 'node:https';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

export function adminClient(url: string, caFile: string, token: string) {
  const agent = new Agent({ keepAlive: true });
  let ca: Buffer | undefined;

  /** Rejects on any status but 2xx, with that `status` on the error. A PATCH is a merge patch unless `type` says. */
  async function send<Reply = unknown>(method: string, path: string, body?: object, type?: string): Promise<Reply> {
    const contentType = type ?? (method === 'PATCH' ? 'application/merge-patch+json' : 'application/json');
    const headers = { authorization: `Bearer ${token}`, 'content-type': contentType };
    const options: RequestOptions = { method, agent, headers, ca: ca ?? readFileSync(caFile) };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(url + path, options, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body)),
    );
    ca = options.ca as Buffer;
    const reply = await text(response);
    const status = response.statusCode ?? 0;
    if (status >= 300) throw Object.assign(new Error(`${method} ${path}: ${status} ${reply}`), { status });
    return response.headers['content-type']?.includes('json') ? JSON.parse(reply) : (reply as Reply);
  }

  return { send, close: () => agent.destroy() };
}
