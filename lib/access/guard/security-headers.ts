import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { OWN_ANSWER_HEADER } from '../../api/own-answer';

const policy = (nonce: string, framedBy: readonly string[]) =>
  [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'`,
    `style-src 'self' 'nonce-${nonce}'`,
    // React Flow places every card with a style attribute.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "connect-src 'self'",
    "worker-src 'self' blob:",
    // The PNG export resolves the fonts' addresses through a base element.
    "base-uri 'self'",
    "form-action 'self'",
    `frame-ancestors ${framedBy.join(' ') || "'none'"}`,
  ].join('; ');

/** Next reads the nonce from the policy on the request, and puts it on its scripts. */
export function setSecurityHeaders(
  request: IncomingMessage,
  response: ServerResponse,
  framedBy: readonly string[],
): void {
  const nonce = randomBytes(16).toString('base64');
  const csp = policy(nonce, framedBy);
  request.headers['content-security-policy'] = csp;
  request.headers['x-nonce'] = nonce;

  response.setHeader(OWN_ANSWER_HEADER, '1');
  response.setHeader('content-security-policy', csp);
  if (!framedBy.length) response.setHeader('x-frame-options', 'DENY');
  response.setHeader('x-content-type-options', 'nosniff');
  // The address of a link holds its token.
  response.setHeader('referrer-policy', 'no-referrer');
  response.setHeader('x-robots-tag', 'noindex, nofollow');
  response.setHeader('cross-origin-resource-policy', framedBy.length ? 'cross-origin' : 'same-origin');
}
