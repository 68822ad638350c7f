/** The store cannot be used just now. The message says why, and holds no credentials. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

/** By name, since the launcher and the app each have their own copy of the class. */
export const isStoreError = (error: unknown): error is StoreError =>
  error instanceof Error && error.name === 'StoreError';

export const fromNewerRelease = (what: string): StoreError =>
  new StoreError(`${what} was written by a newer release of Holdup. Upgrade Holdup to open it.`);
