import { isLoopback } from '../common/addresses';
import { UserError } from '../common/user-error';
import type { AccessSettings } from './settings';

function checkLocal(settings: AccessSettings, host: string): void {
  if (settings.oidcIssuer || settings.oidcClientId)
    throw new UserError('OIDC is configured, but sign-in is off.', 'Add --auth oidc, or remove the --oidc-* settings.');
  if (!isLoopback(host) && !settings.allowAnyoneWithoutSignIn)
    throw new UserError(
      `Refusing to listen on ${host} without sign-in: whoever reaches the port would see all that Holdup can read.`,
      'Turn sign-in on with --auth oidc or --auth proxy, or accept that with --allow-anyone-without-sign-in.',
    );
}

function checkOidc({ oidcIssuer, oidcClientId }: AccessSettings, publicUrl: string | undefined): void {
  if (!oidcIssuer) throw new UserError('--auth oidc needs --oidc-issuer.');
  if (!oidcClientId) throw new UserError('--auth oidc needs --oidc-client-id.');
  if (!publicUrl)
    throw new UserError(
      '--auth oidc needs --public-url.',
      'The provider sends people back to PUBLIC_URL/auth/callback.',
    );
  const { protocol, hostname } = new URL(oidcIssuer);
  if (protocol !== 'https:' && !isLoopback(hostname))
    throw new UserError('--oidc-issuer must use https, unless it is on loopback.');
}

/** Refuses settings that would leave Holdup more open than whoever wrote them expects. */
export function checkSettings(settings: AccessSettings, host: string, publicUrl: string | undefined): void {
  if (settings.auth === 'local') return checkLocal(settings, host);
  if (settings.allowAnyoneWithoutSignIn)
    throw new UserError(`--allow-anyone-without-sign-in contradicts --auth ${settings.auth}.`);
  if (settings.auth === 'oidc') return checkOidc(settings, publicUrl);
  if (!settings.trustedProxy.length)
    throw new UserError(
      '--auth proxy needs --trusted-proxy.',
      'Name the address that the proxy connects from. Identity headers from other addresses are ignored.',
    );
}
