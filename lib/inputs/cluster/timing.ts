/** In milliseconds. */
export const TIMING = {
  /** The API server ends a watch after this long, which proves the connection and checks RBAC anew. */
  watch: 30_000,
  /** Longer than `watch`: a connection that says nothing for this long is dead. */
  silence: 40_000,
  /** For the first byte of an answer that takes the API server no work. */
  answer: 15_000,
  /** How long a refused watch or a relist may go on before the data is called stale. */
  grace: 3_000,
  longestBackoff: 5_000,
  /** Between looks for a kind that is not served, and between lists of one that may not be watched. */
  poll: 10_000,
  forbiddenRetry: 30_000,
  /** How long what is no longer wanted stays watched, in case it is wanted again. */
  linger: 120_000,
  plugin: 60_000,
  /** How long the kubeconfig and the files that it names are trusted without a 401. */
  credentials: 60_000,
};

export type Timing = typeof TIMING;

/** The timings that follow from the length of a watch. At 30 s they are those above. */
export const timingForWatch = (watch: number): Partial<Timing> => ({
  watch,
  silence: watch + (TIMING.silence - TIMING.watch),
  forbiddenRetry: watch,
  poll: watch / 3,
  longestBackoff: watch / 6,
});
