import type { Logger } from 'pino';
import { HOUR, MINUTE, SECOND } from '../base/duration';
import { at, text } from '../kube/fields';
import type { Database, Store } from '../store/store';
import type { Route } from './routes';

const TIMEOUT_MS = 10_000;
/** How long a message is left to a replica that may have died while sending it. */
const CLAIM_MS = TIMEOUT_MS + 5000;
const LONGEST_PAUSE_MS = MINUTE;
/** These statuses reject the message itself, so retrying it for ever would block the queue. */
const REFUSALS = [400, 413, 422];
const MOST_REFUSALS = 5;

/** Undefined when the receiver took it. An error's own message may hold the URL, so only its code is kept. */
async function post(
  url: string,
  body: string,
): Promise<{ reason: string; status?: number; pauseMs?: number } | undefined> {
  try {
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    const { ok, status } = response;
    const pauseMs = Math.min(Number(response.headers.get('retry-after')) * SECOND, HOUR) || undefined;
    return ok ? undefined : { reason: `it answered ${status}`, status, pauseMs };
  } catch (error) {
    return { reason: `it cannot be reached (${text(at(error, 'cause', 'code')) || text(at(error, 'name'))})` };
  }
}

/** The oldest message of a route, unless another replica is sending it or its next attempt is not due. */
async function claimNext(db: Database, route: Route) {
  const row = await db
    .selectFrom('notify_outbox')
    .selectAll()
    .where('route', '=', route.key)
    .orderBy('created_at')
    .orderBy('place')
    .limit(1)
    .executeTakeFirst();
  if (!row || row.not_before > Date.now()) return undefined;
  const { numUpdatedRows } = await db
    .updateTable('notify_outbox')
    .set({ attempts: row.attempts + 1, not_before: Date.now() + CLAIM_MS })
    .where('id', '=', row.id)
    .where('attempts', '=', row.attempts)
    .executeTakeFirstOrThrow();
  return numUpdatedRows ? row : undefined;
}

/** Sends a route's oldest message. It leaves the store only once the receiver has taken it. */
export async function deliverNext(store: Store, route: Route, log: Logger): Promise<void> {
  const message = await store.use((db) => claimNext(db, route));
  if (!message) return;
  const { id, body, attempts } = message;
  const failure = await post(route.url, body);
  const isHopeless = REFUSALS.includes(failure?.status ?? 0) && attempts + 1 >= MOST_REFUSALS;
  if (failure && (attempts === 0 || isHopeless))
    log.warn(
      { route: route.name },
      `A notification ${isHopeless ? 'is dropped' : 'will be retried'}: ${failure.reason}`,
    );
  const pauseMs = failure?.pauseMs ?? Math.min(SECOND * 2 ** attempts, LONGEST_PAUSE_MS);
  await store.use<unknown>((db) =>
    failure && !isHopeless
      ? db
          .updateTable('notify_outbox')
          .set({ not_before: Date.now() + pauseMs })
          .where('id', '=', id)
          .execute()
      : db.deleteFrom('notify_outbox').where('id', '=', id).execute(),
  );
}
