import * as client from 'openid-client';
import type { Fields } from '../../kube/fields';
import type { AccessSettings } from '../settings';
import type { Attempt } from './attempts';

/** The OpenID provider, by the code flow with PKCE. */
export interface Provider {
  begin(returnTo: string): Promise<{ attempt: Attempt; url: string }>;
  /** Trades the code in a callback's query for verified claims. */
  finish(query: string, attempt: Attempt): Promise<{ claims: Fields; idToken: string }>;
  /** Where to end the provider's own session, if it has such a place. Okta refuses without the ID token. */
  signOutUrl(idToken: string | undefined): Promise<string | undefined>;
}

const TIMEOUT_SECONDS = 10;
const USUAL_SCOPES = ['email', 'profile', 'groups'];

/** The library also escapes `-` and `.`, which is allowed, but Google does not decode them and finds no such client. */
const secretInHeader =
  (secret: string): client.ClientAuth =>
  (_server, { client_id: id }, _body, headers) =>
    headers.set('authorization', `Basic ${btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`)}`);

/** Basic is what a client is registered for unless it says otherwise, but a few providers take only the form. */
const secretAuth =
  (secret: string): client.ClientAuth =>
  (server, ...rest) => {
    const basic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    return (basic ? secretInHeader : client.ClientSecretPost)(secret)(server, ...rest);
  };

/** Discovers the provider on first use and again after a failure, so that Holdup starts while it is down. */
export function openProvider(settings: AccessSettings, publicUrl: string): Provider {
  const { oidcIssuer = '', oidcClientId = '', oidcClientSecret, oidcUserClaim, oidcGroupsClaim } = settings;
  const issuer = new URL(oidcIssuer);
  const callback = `${publicUrl}/auth/callback`;
  let discovered: Promise<client.Configuration> | undefined;

  const discover = () =>
    (discovered ??= client
      .discovery(issuer, oidcClientId, undefined, oidcClientSecret ? secretAuth(oidcClientSecret) : client.None(), {
        timeout: TIMEOUT_SECONDS,
        execute: [
          client.enableNonRepudiationChecks,
          ...(issuer.protocol === 'http:' ? [client.allowInsecureRequests] : []),
        ],
      })
      .catch((error: unknown) => {
        discovered = undefined;
        throw error;
      }));

  return {
    async begin(returnTo) {
      const config = await discover();
      const offered = config.serverMetadata().scopes_supported ?? ['email', 'profile'];
      const scopes = settings.oidcScopes ?? USUAL_SCOPES.filter((scope) => offered.includes(scope));
      const attempt = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
        returnTo,
      };
      const url = client.buildAuthorizationUrl(config, {
        redirect_uri: callback,
        scope: [...new Set(['openid', ...scopes])].join(' '),
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: 'S256',
      });
      return { attempt, url: url.href };
    },

    async finish(query, { state, nonce, verifier }) {
      const config = await discover();
      const tokens = await client.authorizationCodeGrant(config, new URL(callback + query), {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
      const claims = tokens.claims();
      const idToken = tokens.id_token;
      if (!claims || !idToken) throw new Error('the provider sent no ID token');
      const wanted = [oidcUserClaim, oidcGroupsClaim, ...settings.oidcExtra.map(({ claim }) => claim)];
      if (wanted.every((claim) => claim in claims) || !config.serverMetadata().userinfo_endpoint)
        return { claims, idToken };
      // Some providers keep the ID token small. Others refuse this call, which matters only if it was to name the user.
      const more = await client.fetchUserInfo(config, tokens.access_token, claims.sub).catch((error: unknown) => {
        if (!(oidcUserClaim in claims)) throw error;
      });
      return { claims: { ...more, ...claims }, idToken };
    },

    async signOutUrl(idToken) {
      const config = await discover();
      if (!config.serverMetadata().end_session_endpoint) return undefined;
      return client.buildEndSessionUrl(config, {
        post_logout_redirect_uri: `${publicUrl}/auth/signed-out`,
        ...(idToken && { id_token_hint: idToken }),
      }).href;
    },
  };
}
