import type { IncomingMessage, ServerResponse } from 'node:http';
import { loggablePath } from './log';
import type { Services } from './services';
import type { RequestHandler } from './web-app';

/** The guard, then the few routes that need no page, then Next. */
export function createRequestHandler(services: Services, basePath: string, webApp: RequestHandler) {
  const { access, links, metrics, requests, log } = services;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!/^\/(?![/\\])/.test(request.url ?? '')) return sendText(response, 400, 'The request target must be a path.');
    const url = new URL(request.url ?? '', 'http://holdup');
    if (!isDecodable(url.pathname)) return sendText(response, 400, 'The path is not valid percent-encoding.');
    const inside = url.pathname === basePath || url.pathname.startsWith(`${basePath}/`);
    if (inside) url.pathname = url.pathname.slice(basePath.length);

    const admitted = await access.guard(request, response);
    if (!admitted) return;
    // Probes and scrapers come straight to the Pod, so these answer with and without the base path.
    if (url.pathname === '/healthz' || url.pathname === '/readyz') return sendText(response, 200, 'ok');
    if (url.pathname === '/metrics')
      return metrics.onMainPort
        ? metrics.handle(request, response)
        : sendText(response, 404, 'Metrics are served on --metrics-port.');
    if (!inside && url.pathname === '/') return void response.writeHead(307, { location: basePath }).end();
    if (!inside) return sendText(response, 404, `Holdup is served under ${basePath}.`);

    if (await links.gate(request, response, url)) return;
    requests.add(request, response, admitted.viewer);
    await webApp(request, response);
  }

  return (request: IncomingMessage, response: ServerResponse): void => {
    const asked = { method: request.method, path: loggablePath(request.url ?? '') };
    if (log.isLevelEnabled('debug')) {
      const started = performance.now();
      response.once('close', () =>
        log.debug({ ...asked, status: response.statusCode, ms: Math.round(performance.now() - started) }, 'Request'),
      );
    }
    route(request, response).catch((error: unknown) => {
      log.error({ ...asked, err: error }, 'A request failed');
      if (response.headersSent) response.destroy();
      else sendText(response, 500, 'Holdup could not answer this request. Its log says why.');
    });
  };
}

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' });
  response.end(`${text}\n`);
}
