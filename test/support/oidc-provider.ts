import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { freePort } from './free-port';

interface ProviderOptions {
  /** Holdup's public URL. */
  holdup: string;
  /** The claims of each account, by the name that is typed at sign-in. */
  accounts: Record<string, Record<string, unknown>>;
  /** Otherwise they come from the userinfo endpoint alone. */
  claimsInIdToken?: boolean;
  publicClient?: boolean;
  port?: number;
  /** Google does not decode a Basic header, and Okta signs nobody out without `id_token_hint`. */
  like?: 'google' | 'okta';
}

// The built-in pages load fonts from another host.
const page = (body: string) =>
  `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">${body}</html>`;
const SIGN_IN = page(
  '<form method="post"><label>Account <input name="account"></label><button>Continue</button></form>',
);

/** A real OpenID provider on loopback, which asks for an account's name and no password. */
export async function startOidcProvider({
  holdup,
  accounts,
  claimsInIdToken,
  publicClient,
  port,
  like,
}: ProviderOptions) {
  port ??= await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const clientId = like === 'google' ? '1234-abc.apps.googleusercontent.com' : 'holdup';
  const secret = publicClient
    ? undefined
    : `${like === 'google' ? 'GOCSPX-_' : '+/:%~'}${randomBytes(16).toString('hex')}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  // It warns, each time, that what it keeps in memory will be lost.
  const { warn } = console;
  console.warn = () => {};
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: clientId,
        client_secret: secret,
        token_endpoint_auth_method: secret ? 'client_secret_basic' : 'none',
        redirect_uris: [`${holdup}/auth/callback`],
        post_logout_redirect_uris: [`${holdup}/auth/signed-out`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: [randomBytes(16).toString('hex')] },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['preferred_username', 'roles', 'oid'], groups: ['groups'] },
    conformIdTokenClaims: !claimsInIdToken,
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, id) => ({ accountId: id, claims: () => ({ sub: id, ...accounts[id] }) }),
    renderError: (context, { error }) => void (context.body = page(error)),
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: {
        logoutSource(context, form) {
          context.body = page(
            `${form}<button form="op.logoutForm" name="logout" value="yes">Sign out here too</button>`,
          );
        },
      },
    },
  });
  console.warn = warn;

  const handle = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', issuer);
    const isRefused =
      (like === 'google' &&
        pathname === '/token' &&
        request.headers.authorization !== `Basic ${btoa(`${clientId}:${secret}`)}`) ||
      (like === 'okta' && pathname === '/session/end' && !searchParams.has('id_token_hint'));
    if (isRefused)
      return void response.writeHead(400, { 'content-type': 'application/json' }).end('{"error":"invalid_client"}');
    if (!request.url?.startsWith('/interaction/')) return handle(request, response);
    if (request.method === 'GET') return void response.setHeader('content-type', 'text/html').end(SIGN_IN);
    const { params } = await provider.interactionDetails(request, response);
    const accountId = new URLSearchParams(await text(request)).get('account') ?? '';
    if (!accounts[accountId])
      return provider.interactionFinished(request, response, {
        error: 'access_denied',
        error_description: 'no <such> account',
      });
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope(params.scope);
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');

  return {
    issuer,
    secret,
    flags: { auth: 'oidc', oidcIssuer: issuer, oidcClientId: clientId, oidcClientSecret: secret },
    stop: () => void server.close().closeAllConnections(),
  };
}
