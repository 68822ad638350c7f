import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { checkServerIdentity, createSecureContext, type ConnectionOptions } from 'node:tls';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { fields, isFields, text, texts, type Fields } from '@/lib/kube/fields';
import { runExecPlugin, type PluginCredential, type PluginOptions } from './exec-plugin';
import { withOidcToken } from './oidc-token';
import { hostOf } from './proxy';
import { systemAuthorities } from './system-authorities';
import type { Target } from './target';

export type Authentication = RequestOptions &
  Pick<ConnectionOptions, 'secureContext'> & { readonly headers: OutgoingHttpHeaders };

/** A plugin's credential is renewed this long before it ends, so that it does not end on the way. */
const EXPIRY_MARGIN = 10_000;

function clientNodeConfig({ server, cluster }: Target, user: Fields, proxy: URL | undefined): KubeConfig {
  const { tokenFile } = user;
  const fromFile = text(tokenFile) && { token: '', 'auth-provider': { name: 'tokenFile', config: { tokenFile } } };
  const plain = server.startsWith('http:') && { 'insecure-skip-tls-verify': true };
  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      'current-context': 'holdup',
      contexts: [{ name: 'holdup', context: { cluster: 'holdup', user: 'holdup' } }],
      clusters: [{ name: 'holdup', cluster: { ...cluster, server, 'proxy-url': proxy?.href, ...plain } }],
      users: [{ name: 'holdup', user: { ...user, exec: undefined, ...fromFile } }],
    }),
  );
  return config;
}

// client-node sends `as` alone, which would leave the viewer with other rights than kubectl has.
function impersonation(user: Fields): OutgoingHttpHeaders {
  const extras = Object.entries(fields(user['as-user-extra']));
  return {
    ...(texts(user['as-groups']).length > 0 && { 'Impersonate-Group': texts(user['as-groups']) }),
    ...(text(user['as-uid']) && { 'Impersonate-Uid': text(user['as-uid']) }),
    ...Object.fromEntries(
      extras.map(([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, texts(values)]),
    ),
  };
}

/** As kubectl does, it trusts a named authority even if that is an intermediate, and with none named, the system's. */
const secureContextOf = ({ ca, cert, key }: Authentication) =>
  createSecureContext({ ca: ca ?? systemAuthorities(process.env), cert, key, allowPartialTrustChain: true });

/** Turns one target into request options, and holds its token until that expires. */
export function createAuthenticator(target: Target, proxy: URL | undefined, plugin: PluginOptions) {
  // As with kubectl, no credential goes over plain HTTP.
  const isSecure = target.server.startsWith('https:');
  const user = isSecure ? target.user : {};
  let issued: PluginCredential | undefined;

  return async function authenticate(): Promise<{ options: Authentication; expiresAt: number }> {
    const options: Authentication = { headers: impersonation(user) };
    await clientNodeConfig(target, withOidcToken(user, target), proxy).applyToHTTPSOptions(options);
    const { headers } = options;
    // Through a proxy, Node would check the certificate against the proxy's name.
    const name = options.servername ?? hostOf(new URL(target.server));
    options.checkServerIdentity = (_, certificate) => checkServerIdentity(name, certificate);

    if (typeof headers.Authorization === 'string') headers.Authorization = headers.Authorization.trim();
    else if (isFields(user.exec)) {
      if (!issued || issued.expiresAt - EXPIRY_MARGIN <= Date.now()) {
        const ca = options.ca && { 'certificate-authority-data': (options.ca as Buffer).toString('base64') };
        issued = await runExecPlugin(user.exec, { ...target.cluster, ...ca }, plugin);
      }
      if (issued.token) headers.Authorization = `Bearer ${issued.token}`;
      if (issued.cert) Object.assign(options, { cert: issued.cert, key: issued.key });
    }
    if (isSecure) options.secureContext = secureContextOf(options);
    return { options, expiresAt: (issued?.expiresAt ?? Infinity) - EXPIRY_MARGIN };
  };
}
