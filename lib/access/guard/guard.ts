import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { isStoreError } from '../../store/store-error';
import type { SignIn } from '../sign-in/sign-in';
import type { Viewer } from '../../engine/viewer';
import { sendNotice, type Exchange } from './answer';
import { checkHost } from './check-host';
import { checkOrigin } from './check-origin';
import { checkSize } from './check-size';
import { Denial } from './denial';
import { routeOf } from './route';
import { setSecurityHeaders } from './security-headers';

/** The request may go on. It has no viewer on a route that needs no sign-in. */
export interface Admission {
  readonly viewer?: Viewer;
}

/** Resolves to undefined when it has answered the request itself. */
export type Guard = (request: IncomingMessage, response: ServerResponse) => Promise<Admission | undefined>;

export interface GuardOptions {
  readonly signIn: SignIn;
  readonly basePath: string;
  readonly publicUrl?: string;
  readonly allowedHosts: readonly string[];
  readonly embedOrigins: readonly string[];
  readonly log: Logger;
}

const STORE_DOWN = new Denial(
  503,
  'Cannot check who you are',
  'Holdup cannot reach its session database. Try again in a moment. The server log has the reason.',
);

export function createGuard({ signIn, basePath, publicUrl, allowedHosts, embedOrigins, log }: GuardOptions): Guard {
  const published = publicUrl ? new URL(publicUrl) : undefined;
  const hosts = new Set([...allowedHosts, ...(published ? [published.hostname] : [])]);

  async function admit(exchange: Exchange): Promise<Admission | undefined> {
    const { request, route } = exchange;
    if (route.kind !== 'probe') checkHost(request, hosts);
    checkOrigin(request, published?.origin);
    await checkSize(request);
    if (route.kind === 'probe' || route.kind === 'token') return {};

    const ownRoute = signIn.routes.get(`${request.method} ${route.path}`);
    if (ownRoute) return void (await ownRoute(exchange));
    const viewer = await signIn.identify(request);
    if (viewer) return { viewer };
    if (route.kind !== 'embed') return void signIn.challenge(exchange);
    throw new Denial(
      401,
      'This view needs a token',
      'Sign in to Holdup and press Embed to get a URL that includes a token.',
    );
  }

  return async (request, response) => {
    try {
      const route = routeOf(request.url ?? '', basePath);
      setSecurityHeaders(request, response, route.frameable ? embedOrigins : []);
      return await admit({ request, response, route });
    } catch (error) {
      if (isStoreError(error)) log.error(error.message);
      const denial = isStoreError(error) ? STORE_DOWN : error;
      if (!(denial instanceof Denial)) throw error;
      if (!response.hasHeader('content-security-policy')) setSecurityHeaders(request, response, []);
      // Node discards the rest of a refused body; a client that is still sending could not read the answer otherwise.
      request.resume();
      sendNotice(request, response, denial.status, denial);
      return undefined;
    }
  };
}
