import type { IncomingMessage } from 'node:http';
import type { Identity } from '../../api/identity';
import type { Viewer } from '../../engine/viewer';
import type { Exchange } from '../guard/answer';
import type { AccessSettings } from '../settings';

/** One way of knowing who is looking. Any of its functions may throw a `Denial`. */
export interface SignIn {
  identify(request: IncomingMessage): Promise<Viewer | undefined> | Viewer | undefined;
  /** Answers a request whose sender is unknown. */
  challenge(exchange: Exchange): void;
  /** Its own routes, as `GET /auth/callback`. */
  readonly routes: ReadonlyMap<string, (exchange: Exchange) => Promise<void> | void>;
}

/** The API server puts everyone whom it knows in `system:authenticated`, but an access review does not. */
export const identityOf = (
  user: string,
  groups: readonly string[],
  { userPrefix, groupPrefix }: Pick<AccessSettings, 'userPrefix' | 'groupPrefix'>,
): Identity => ({
  user: userPrefix + user,
  groups: [...new Set([...groups.map((group) => groupPrefix + group).sort(), 'system:authenticated'])],
});
