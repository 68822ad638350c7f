import type { Dialect, Kysely } from 'kysely';

/** What differs between the two databases. */
export interface Backend {
  readonly name: 'sqlite' | 'postgres';
  /** For messages: "the data folder /var/lib/holdup". */
  readonly place: string;
  connect(): Promise<Dialect>;
  /** Keeps other processes from migrating until the transaction ends. */
  lockSchema(transaction: Kysely<unknown>): Promise<void>;
  /** Why the database cannot be used, or undefined when the fault is the query's. */
  explain(error: unknown): string | undefined;
}
