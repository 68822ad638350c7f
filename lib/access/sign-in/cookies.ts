import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';

/** Holdup's own cookies, whose values are base64url. No script reads them, and no other site's write carries them. */
export interface Cookies {
  read(request: IncomingMessage, name: string): string | undefined;
  /** The names, oldest first, of those that start with `prefix`. */
  namesLike(request: IncomingMessage, prefix: string): string[];
  write(response: ServerResponse, name: string, value: string, seconds: number): void;
  clear(response: ServerResponse, name: string): void;
}

const BASE64URL = /^[\w-]+$/;

export function cookiesFor(publicUrl: string, basePath: string): Cookies {
  const secure = publicUrl.startsWith('https:');
  // Browsers keep a sibling domain from planting a `__Host-` cookie, but allow the prefix only at the root.
  const family = `${secure ? (basePath ? '__Secure-' : '__Host-') : ''}holdup-`;
  const attributes = { path: basePath || '/', httpOnly: true, sameSite: 'lax', secure } as const;

  const own = ({ headers }: IncomingMessage) =>
    Object.entries(parseCookie(headers.cookie ?? ''))
      .filter(([name, value = '']) => name.startsWith(family) && BASE64URL.test(name) && BASE64URL.test(value))
      .map(([name, value]) => [name.slice(family.length), value] as const);

  const write: Cookies['write'] = (response, name, value, seconds) =>
    void response.appendHeader(
      'set-cookie',
      stringifySetCookie({ name: family + name, value, maxAge: Math.ceil(seconds), ...attributes }),
    );

  return {
    read: (request, name) => own(request).find(([held]) => held === name)?.[1],
    namesLike: (request, prefix) => own(request).flatMap(([name]) => (name.startsWith(prefix) ? name : [])),
    write,
    clear: (response, name) => write(response, name, '', 0),
  };
}
