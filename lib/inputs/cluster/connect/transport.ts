import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { HttpsProxyAgent } from 'https-proxy-agent';
import type { ClusterError } from '../cluster-error';
import type { Session } from './credentials';
import { networkFailure, silence } from './failures';

export interface Call {
  readonly path: string;
  readonly headers?: OutgoingHttpHeaders;
  /** Makes it a POST. */
  readonly body?: string;
  /** How long the headers may take. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** The sockets of one cluster. */
export class Transport {
  readonly #agents = new Map<string, http.Agent>();
  #lastHeard = Infinity;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => this.#agents.forEach((agent) => agent.destroy()));
  }

  #agentFor({ target, proxy, options }: Session): http.Agent {
    // client-node brings the SOCKS agent.
    if (proxy?.protocol === 'socks5h:') return options.agent as http.Agent;
    const key = `${target.server} ${proxy?.href}`;
    const settings = { keepAlive: true, maxFreeSockets: 16 };
    const Agent = target.server.startsWith('https:') ? https.Agent : http.Agent;
    const agent =
      this.#agents.get(key) ??
      (proxy ? new HttpsProxyAgent(proxy, { ...settings, signal: this.signal }) : new Agent(settings));
    this.#agents.set(key, agent);
    return agent;
  }

  /** Gives up on a connection that has said nothing. Those that idle beside it have died too. */
  fellSilent(session: Session, timeoutMs: number): ClusterError {
    for (const agent of this.#agents.values()) {
      for (const socket of Object.values(agent.freeSockets).flat()) socket?.destroy();
    }
    return silence(session, timeoutMs, Math.min(Date.now() - timeoutMs, this.#lastHeard));
  }

  send(session: Session, call: Call): Promise<IncomingMessage> {
    const { path, headers, body, timeoutMs, signal } = call;
    signal.throwIfAborted();
    const url = new URL(session.target.server + path);
    const request = (url.protocol === 'https:' ? https : http).request(url, {
      ...session.options,
      agent: this.#agentFor(session),
      method: body ? 'POST' : 'GET',
      headers: { ...session.options.headers, 'user-agent': 'holdup', accept: 'application/json', ...headers },
    });

    return new Promise((resolve, reject) => {
      let over = false;
      function fail(error: unknown) {
        over = true;
        clearTimeout(timer);
        reject(networkFailure(session, error));
        request.destroy();
      }
      const timer = setTimeout(() => fail(this.fellSilent(session, timeoutMs)), timeoutMs);
      const abort = () => fail(signal.reason);
      signal.addEventListener('abort', abort);
      request.on('close', () => signal.removeEventListener('abort', abort));

      request.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
        if (statusCode !== 200) fail(new Error(`the proxy answered ${statusCode}`));
      });
      request.on('response', (response) => {
        over = true;
        this.#lastHeard = Date.now();
        clearTimeout(timer);
        resolve(response);
      });
      request.on('error', (error) => {
        // The other side may close an idle socket just as it is taken up again.
        if (over || !request.reusedSocket) return fail(error);
        clearTimeout(timer);
        resolve(this.send(session, call));
      });
      request.end(body);
    });
  }
}
