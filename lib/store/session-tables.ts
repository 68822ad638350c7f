export interface SessionTables {
  sessions: {
    /** SHA-256 of the cookie, so that a copy of the store signs nobody in. */
    id_hash: string;
    /** JSON: the user and groups as the provider named them at sign-in, prefixes included. */
    identity: string;
    /** For signing out at the provider. An API server may accept it, so it is encrypted with the cookie. */
    sealed_id_token: string | null;
    /** Milliseconds since the epoch. */
    expires_at: number;
  };
}
