import type { Logger } from 'pino';
import { fields, text } from '../../kube/fields';
import { redirect, sendJson, sendNotice, wantsPage, type Exchange } from '../guard/answer';
import { isRead } from '../guard/check-origin';
import { Denial } from '../guard/denial';
import type { AccessSettings } from '../settings';
import { rememberAttempt, takeAttempt } from './attempts';
import { identityFromClaims } from './claims';
import { cookiesFor } from './cookies';
import { openProvider } from './provider';
import { returnPath } from './return-path';
import type { Sessions } from './sessions';
import type { SignIn } from './sign-in';

export interface OidcOptions {
  readonly settings: AccessSettings;
  readonly publicUrl: string;
  readonly basePath: string;
  readonly sessions: Sessions;
  readonly log: Logger;
}

const SESSION = 'session';

/** The messages alone: the library's errors also carry the tokens and codes that they are about. */
function reasonOf(error: unknown): string {
  const { error_description: description, error: code, message, cause } = fields(error);
  const detail = cause instanceof Error ? ` (${cause.message})` : '';
  return (text(description) || text(code) || text(message) + detail).slice(0, 300);
}

export function oidcSignIn({ settings, publicUrl, basePath, sessions, log }: OidcOptions): SignIn {
  const provider = openProvider(settings, publicUrl);
  const cookies = cookiesFor(publicUrl, basePath);
  const lifetimeSeconds = settings.sessionHours * 3600;
  // Through the public URL, since the callback arrives there and needs the attempt's cookie.
  const signInUrl = (returnTo: string) => `${publicUrl}/auth/sign-in?${new URLSearchParams({ return: returnTo })}`;

  function failure(status: number, reason: string, returnTo = `${basePath}/`): Denial {
    log.warn({ reason }, 'sign-in failed');
    const action = { label: 'Try again', href: signInUrl(returnTo) };
    return new Denial(status, 'Sign-in failed', `Holdup could not sign you in: ${reason}.`, action);
  }

  async function begin(exchange: Exchange): Promise<void> {
    const returnTo = returnPath(exchange.route.url.searchParams.get('return'), basePath);
    const { attempt, url } = await provider.begin(returnTo).catch((error: unknown) => {
      throw failure(503, `the provider at ${settings.oidcIssuer} cannot be used: ${reasonOf(error)}`, returnTo);
    });
    rememberAttempt(exchange, cookies, attempt);
    redirect(exchange.response, url);
  }

  async function finish(exchange: Exchange): Promise<void> {
    const { request, response, route } = exchange;
    const attempt = takeAttempt(exchange, cookies);
    if (!attempt) throw failure(400, 'this attempt has expired, or was begun in another browser');
    const returnTo = returnPath(attempt.returnTo, basePath);
    const { identity, idToken } = await provider
      .finish(route.url.search, attempt)
      .then(({ claims, idToken }) => ({ identity: identityFromClaims(claims, settings), idToken }))
      .catch((error: unknown) => {
        throw failure(403, reasonOf(error), returnTo);
      });
    const earlier = cookies.read(request, SESSION);
    // Its cookie is about to be replaced, and a sign-out could no longer reach it.
    if (earlier) await sessions.end(earlier);
    cookies.write(response, SESSION, await sessions.open(identity, lifetimeSeconds * 1000, idToken), lifetimeSeconds);
    log.info(identity, 'signed in');
    redirect(response, returnTo);
  }

  async function signOut({ request, response }: Exchange): Promise<void> {
    const secret = cookies.read(request, SESSION);
    const identity = secret && (await sessions.find(secret));
    const idToken = secret && (await sessions.end(secret));
    if (identity) log.info({ user: identity.user }, 'signed out');
    cookies.clear(response, SESSION);
    const atProvider = await provider.signOutUrl(idToken).catch(() => undefined);
    sendJson(response, 200, { location: atProvider ?? `${basePath}/auth/signed-out` });
  }

  const signedOut = ({ request, response }: Exchange) =>
    sendNotice(request, response, 200, {
      title: 'Signed out',
      message: 'Your session has ended. Links that you shared work until they expire or are revoked.',
      action: { label: 'Sign in', href: signInUrl(`${basePath}/`) },
    });

  return {
    async identify(request) {
      const secret = cookies.read(request, SESSION);
      const identity = secret && (await sessions.find(secret));
      if (!identity) return undefined;
      return { identity, stillValid: async () => (await sessions.find(secret)) !== undefined };
    },

    challenge({ request, response, route }) {
      if (isRead(request) && wantsPage(request))
        return redirect(response, signInUrl(returnPath(route.url.pathname + route.url.search, basePath)));
      throw new Denial(
        401,
        'Not signed in',
        'You are not signed in, or your session has ended. Reload the page to sign in.',
      );
    },

    routes: new Map([
      ['GET /auth/sign-in', begin],
      ['GET /auth/callback', finish],
      ['POST /auth/sign-out', signOut],
      ['GET /auth/signed-out', signedOut],
    ]),
  };
}
