import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { sendNoticePage } from '../access/guard/answer';
import { hashToken } from '../common/hash-token';
import { isStoreError } from '../store/store-error';
import { WINDOW_SECONDS, type GuessLimit } from './guess-limit';
import { GONE, type LinkMode } from '../api/share-link';
import { PAGE_MODES, type LinkOpening } from './link-opening';

/** True when it has answered. `url` is without the base path. */
export type LinkGate = (request: IncomingMessage, response: ServerResponse, url: URL) => Promise<boolean>;

interface Parts {
  find: LinkOpening['find'];
  limit: GuessLimit;
  clientAddress(request: IncomingMessage): string;
  log: Logger;
}

const RETRY_SECONDS = 10;
const UNAVAILABLE = {
  title: 'This link cannot be opened just now',
  message: 'Holdup cannot reach the place where it keeps links. This page tries again by itself.',
};

/** By the part of the path that follows the token. */
const MODES_OF_ROUTE = new Map<string | undefined, readonly LinkMode[]>([
  ['view', ['embed']],
  ['stream', ['live']],
  ['compact', ['live']],
  ['report', ['embed', 'live']],
  ['rollout', ['embed', 'live']],
]);

/** The token that a URL carries, and the kinds of link that may use that URL. */
function tokenUseOf({ pathname, searchParams }: URL): { token: string; modes: readonly LinkMode[] } | undefined {
  const [first, second, third] = pathname.split('/').filter(Boolean);
  if (first === 'embed' || (first === 'share' && second === 'embed')) {
    const token = searchParams.get('token');
    return token === null && first === 'embed' ? undefined : { token: token ?? '', modes: ['embed'] };
  }
  if (first !== 'share' || second === '_next' || pathname === '/share/icon.svg') return undefined;
  return { token: second ?? '', modes: MODES_OF_ROUTE.get(third) ?? PAGE_MODES };
}

/** Turns away bad tokens before Next sees them, since a page of Next cannot answer 429 or 503. */
export const linkGate =
  ({ find, limit, clientAddress, log }: Parts): LinkGate =>
  async (request, response, url) => {
    const use = tokenUseOf(url);
    if (!use) return false;
    const address = clientAddress(request);
    try {
      const admitted = await limit.admits(address, hashToken(use.token));
      if (admitted && (await find(use.token, use.modes))) return false;
      limit.missed(address);
      if (!admitted) response.setHeader('retry-after', WINDOW_SECONDS);
      sendNoticePage(response, admitted ? 404 : 429, GONE);
    } catch (error) {
      if (!isStoreError(error)) throw error;
      // The reason names the database, which is not for whoever holds a link.
      log.warn({ reason: error.message }, 'a link could not be opened');
      response.setHeader('refresh', RETRY_SECONDS);
      sendNoticePage(response, 503, UNAVAILABLE);
    }
    return true;
  };
