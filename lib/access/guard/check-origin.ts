import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { Denial } from './denial';

export const isRead = ({ method }: IncomingMessage): boolean => method === 'GET' || method === 'HEAD';

function isOwn({ origin, host, 'sec-fetch-site': site }: IncomingHttpHeaders, publicOrigin?: string): boolean {
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return false;
  // Browsers send Origin with every write. A request without it comes from a program, which carries no one's cookies.
  if (origin === undefined || origin === publicOrigin) return true;
  // A proxy may have rewritten Host, and a page without a referrer posts its forms from "null": the browser knows best.
  return site === 'same-origin' || URL.parse(origin)?.host === host;
}

/** Refuses a write that another site's page made a browser send. */
export function checkOrigin(request: IncomingMessage, publicOrigin?: string): void {
  if (isRead(request) || isOwn(request.headers, publicOrigin)) return;
  throw new Denial(
    403,
    'Refused',
    "This request came from another origin. Only Holdup's own pages may change anything.",
  );
}
