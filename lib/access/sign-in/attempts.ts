import * as z from 'zod';
import type { Exchange } from '../guard/answer';
import type { Cookies } from './cookies';

const attemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), returnTo: z.string() });

/** A sign-in under way. It waits in a cookie, which ties it to the browser and spares the store a write by strangers. */
export type Attempt = z.infer<typeof attemptSchema>;

const PREFIX = 'attempt-';
const LIFETIME_SECONDS = 15 * 60;
// Several tabs may sign in at once, but their cookies must not add up to a request that is too large.
const MOST_AT_ONCE = 4;

export function rememberAttempt({ request, response }: Exchange, cookies: Cookies, attempt: Attempt): void {
  for (const name of cookies.namesLike(request, PREFIX).slice(0, 1 - MOST_AT_ONCE)) cookies.clear(response, name);
  const value = Buffer.from(JSON.stringify(attempt)).toString('base64url');
  cookies.write(response, PREFIX + attempt.state, value, LIFETIME_SECONDS);
}

/** The attempt that a callback belongs to. It can be taken once. */
export function takeAttempt({ request, response, route }: Exchange, cookies: Cookies): Attempt | undefined {
  const name = PREFIX + route.url.searchParams.get('state');
  const value = cookies.read(request, name);
  if (!value) return undefined;
  cookies.clear(response, name);
  try {
    return attemptSchema.parse(JSON.parse(Buffer.from(value, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
