import type { StoreOptions } from '../../lib/store/store';

export const storeFlags = ({ dataDir, databaseUrl }: StoreOptions): string[] =>
  databaseUrl ? ['--database-url', databaseUrl] : ['--data-dir', dataDir];

/** Believes the identity headers that `signedInAs` sets. */
export const PROXY_FLAGS = ['--auth', 'proxy', '--trusted-proxy', '127.0.0.1', '--metrics-port', '0'];
export const signedInAs = (user?: string): Record<string, string> => (user ? { 'x-forwarded-user': user } : {});

/** The links API of a running Holdup, as one user calls it. */
export function linksApi({ url }: { url: string }, user?: string) {
  const headers = { 'content-type': 'application/json', ...signedInAs(user) };
  const call = (method: string, path = '', body?: object) =>
    fetch(`${url}/api/v1/links${path}`, { method, headers, body: body && JSON.stringify(body) });
  return {
    call,
    revoke: (id: string) => call('DELETE', `/${id}`),
    list: async () => (await (await call('GET')).json()).links,
    async make(body: object) {
      const response = await call('POST', '', body);
      if (!response.ok) throw new Error(`${response.status} ${(await response.json()).error.message}`);
      const link = await response.json();
      return { ...link, token: link.url.split(/[/=]/).at(-1) };
    },
  };
}
