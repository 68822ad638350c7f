export interface SessionTables {
  sessions: {
    /** SHA-256 of the cookie, so that a copy of the store signs nobody in. */
    id_hash: string;
    /** JSON: the user and groups as the provider named them at sign-in, prefixes included. */
    identity: string;
    /** Milliseconds since the epoch. */
    expires_at: number;
  };
}
