import { randomBytes } from 'node:crypto';
import type { Identity } from '../../api/identity';
import { hashToken } from '../../common/hash-token';
import type { Store } from '../../store/store';
import { seal, unseal } from './seal';

/** Kept in the store and nowhere else, so that every replica honours a sign-in and a sign-out at once. */
export interface Sessions {
  /** Resolves to the secret for the cookie. */
  open(identity: Identity, lifetimeMs: number, idToken?: string): Promise<string>;
  find(secret: string): Promise<Identity | undefined>;
  /** Resolves to the ID token that it was opened with. */
  end(secret: string): Promise<string | undefined>;
}

export const sessionsIn = (store: Store): Sessions => ({
  open: (identity, lifetimeMs, idToken) =>
    store.use(async (db) => {
      const secret = randomBytes(32).toString('base64url');
      const now = Date.now();
      await db.deleteFrom('sessions').where('expires_at', '<=', now).execute();
      await db
        .insertInto('sessions')
        .values({
          id_hash: hashToken(secret),
          identity: JSON.stringify(identity),
          sealed_id_token: idToken && seal(idToken, secret),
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
    store.use(async (db) => {
      const [row] = await db
        .deleteFrom('sessions')
        .where('id_hash', '=', hashToken(secret))
        .returning('sealed_id_token')
        .execute();
      return row?.sealed_id_token ? unseal(row.sealed_id_token, secret) : undefined;
    }),
});
