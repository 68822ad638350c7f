import { randomBytes } from 'node:crypto';
import type { Identity } from '../../api/identity';
import { hashToken } from '../../common/hash-token';
import type { Store } from '../../store/store';

/** Kept in the store and nowhere else, so that every replica honours a sign-in and a sign-out at once. */
export interface Sessions {
  /** Resolves to the secret for the cookie. */
  open(identity: Identity, lifetimeMs: number): Promise<string>;
  find(secret: string): Promise<Identity | undefined>;
  end(secret: string): Promise<void>;
}

export const sessionsIn = (store: Store): Sessions => ({
  open: (identity, lifetimeMs) =>
    store.use(async (db) => {
      const secret = randomBytes(32).toString('base64url');
      const now = Date.now();
      await db.deleteFrom('sessions').where('expires_at', '<=', now).execute();
      await db
        .insertInto('sessions')
        .values({
          id_hash: hashToken(secret),
          identity: JSON.stringify(identity),
          expires_at: now + Math.round(lifetimeMs),
        })
        .execute();
      return secret;
    }),

  find: (secret) =>
    store.use(async (db) => {
      const row = await db
        .selectFrom('sessions')
        .select('identity')
        .where('id_hash', '=', hashToken(secret))
        .where('expires_at', '>', Date.now())
        .executeTakeFirst();
      return row && (JSON.parse(row.identity) as Identity);
    }),

  end: (secret) =>
    store.use(async (db) => void (await db.deleteFrom('sessions').where('id_hash', '=', hashToken(secret)).execute())),
});
