import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { collectDefaultMetrics, Registry } from 'prom-client';
import type { ValuesOf } from '@/lib/common/setting';
import { UserError } from '@/lib/common/user-error';
import { registerSeries, type SeriesSources } from './series';
import { DEFAULT_METRICS_PORT, type metricsSettings } from './settings';

/** Metrics are unscoped. With sign-in on they have a port of their own, which is not to be published. */
export interface Metrics {
  readonly onMainPort: boolean;
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Opens the port of their own, if they have one, and resolves with its number. */
  listen(): Promise<number | undefined>;
  close(): Promise<void>;
}

export interface MetricsOptions extends SeriesSources {
  readonly settings: ValuesOf<typeof metricsSettings>;
  readonly signIn: boolean;
  /** The dashboard's address. */
  readonly host: string;
  readonly log?: Logger;
}

export function createMetrics({ settings, signIn, host, log, ...sources }: MetricsOptions): Metrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  registerSeries(registry, sources);
  const port = settings.metricsPort ?? (signIn ? DEFAULT_METRICS_PORT : undefined);
  const address = settings.metricsHost ?? host;

  async function handle(_request: IncomingMessage, response: ServerResponse): Promise<void> {
    const text = await registry.metrics();
    response.writeHead(200, { 'content-type': registry.contentType, 'cache-control': 'no-store' }).end(text);
  }

  const server = createServer((request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') response.writeHead(404).end('Only /metrics is served here.\n');
    else handle(request, response).catch(() => response.destroy());
  });

  return {
    onMainPort: port === undefined,
    handle,
    async listen() {
      if (port === undefined) return undefined;
      await once(server.listen(port, address), 'listening').catch((error: Error) => {
        throw new UserError(
          `Metrics cannot be served on ${address}, port ${port}: ${error.message}.`,
          'Choose another --metrics-port.',
        );
      });
      const opened = (server.address() as AddressInfo).port;
      log?.info({ metricsPort: opened }, `Metrics are on port ${opened}`);
      return opened;
    },
    async close() {
      if (!server.listening) return;
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
