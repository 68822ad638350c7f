import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { isLoopback } from '@/lib/common/addresses';
import { isFields, type Fields } from '@/lib/kube/fields';
import { asClusterError } from '../cluster-error';
import { Credentials, type CredentialOptions, type Session } from './credentials';
import { networkFailure, notAnApiServer, refusal } from './failures';
import { hostOf } from './proxy';
import { ServerClock } from './server-clock';
import type { Target } from './target';
import { Transport, type Call } from './transport';

export interface Answer {
  readonly session: Session;
  /** Throws when the connection breaks or falls silent. */
  readonly chunks: AsyncIterable<Buffer>;
  readonly gzipped: boolean;
}

const TRIES_WHEN_THROTTLED = 6;

export function parseFields(json: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function bodyOf({ chunks, gzipped }: Answer): Promise<Fields | undefined> {
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const bytes = Buffer.concat(parts);
  return parseFields((gzipped ? await promisify(gunzip)(bytes) : bytes).toString());
}

/** Requests to one API server. Each failure is a ClusterError. */
export class ApiClient {
  readonly credentials: Credentials;
  readonly #transport: Transport;

  constructor(
    readTarget: () => Target,
    private readonly options: CredentialOptions,
    readonly clock = new ServerClock(),
  ) {
    this.credentials = new Credentials(readTarget, options);
    this.#transport = new Transport(options.signal);
  }

  async *#chunksOf(response: IncomingMessage, session: Session): AsyncIterable<Buffer> {
    const timeoutMs = this.options.timing.silence;
    const timer = setTimeout(() => response.destroy(this.#transport.fellSilent(session, timeoutMs)), timeoutMs);
    try {
      for await (const chunk of response) {
        timer.refresh();
        yield chunk;
      }
    } catch (error) {
      throw networkFailure(session, error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Resolves once the API server has said yes. A 401 reloads the credentials and is tried once more. */
  async open(call: Call, mayReload = true): Promise<Answer> {
    const session = await this.credentials.session();
    const sentAt = Date.now();
    const response = await this.#transport.send(session, call);
    const { statusCode = 0, headers } = response;
    const gzipped = headers['content-encoding'] === 'gzip';
    const answer = { session, chunks: this.#chunksOf(response, session), gzipped };
    if (statusCode >= 200 && statusCode < 300) {
      // A refusal may come from a proxy, which has a clock of its own.
      this.clock.hear(headers.date, sentAt, Date.now());
      return answer;
    }
    const body = await bodyOf(answer);
    if (statusCode === 401 && mayReload && this.credentials.refused(session)) return this.open(call, false);
    throw refusal(session, statusCode, body, headers['retry-after']);
  }

  /** A whole answer. It waits and asks again for as long as is reasonable when the API server says to. */
  async json(call: Call): Promise<Fields> {
    const { server } = (await this.credentials.session()).target;
    // Over loopback, compressing costs more than it saves.
    const encoding = isLoopback(hostOf(new URL(server))) ? 'identity' : 'gzip';
    for (let tries = 1; ; tries++) {
      try {
        const answer = await this.open({ ...call, headers: { 'accept-encoding': encoding, ...call.headers } });
        const body = await bodyOf(answer);
        if (!body) throw notAnApiServer(answer.session);
        return body;
      } catch (error) {
        const { status, retryAfterMs = status === 429 ? 1000 : 0 } = asClusterError(error).details;
        if (!retryAfterMs || tries === TRIES_WHEN_THROTTLED) throw error;
        await sleep(retryAfterMs, undefined, { signal: call.signal });
      }
    }
  }
}
