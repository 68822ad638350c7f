import { Denial } from './denial';

/** What the guard needs to know of a request's address. */
export interface Route {
  /** Without the base path. Empty when the request lies outside it. */
  readonly path: string;
  readonly url: URL;
  /**
   * - `probe`: a health check, which tells nothing.
   * - `token`: needs no sign-in, since its route checks a token or serves a static file.
   * - `embed`: for whoever is signed in, but never sent to sign in, which cannot be done inside a frame.
   */
  readonly kind: 'probe' | 'token' | 'embed' | 'private';
  readonly frameable: boolean;
}

const PROBES = ['/healthz', '/readyz'];

function kindOf(path: string, url: URL): Route['kind'] {
  if (PROBES.includes(path) || PROBES.includes(url.pathname)) return 'probe';
  // Next serves more than files below its asset prefix.
  if (path.startsWith('/share/_next/')) return path.startsWith('/share/_next/static/') ? 'token' : 'private';
  if (path.startsWith('/share/') || path === '/robots.txt') return 'token';
  if (path === '/embed') return url.searchParams.has('token') ? 'token' : 'embed';
  return 'private';
}

export function routeOf(target: string, basePath: string): Route {
  const [written = ''] = target.split('?', 1);
  const url = target.startsWith('/') ? URL.parse(`http://holdup${target}`) : null;
  // The guard, a proxy in front and the router must agree on where a path leads.
  if (!url || /\\|#|(^|\/)(\.|%2e){1,2}(\/|$)/i.test(written))
    throw new Denial(400, 'Bad address', 'The path of this request is not normalized.');
  const { pathname } = url;
  const path = pathname === basePath ? '/' : pathname.startsWith(`${basePath}/`) ? pathname.slice(basePath.length) : '';
  return { path, url, kind: kindOf(path, url), frameable: path === '/embed' || path === '/share/embed' };
}
