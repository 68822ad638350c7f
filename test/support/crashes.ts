const crashes = new Set<Error>();

/**
 * Tells of a server that has ended unasked. The error is left uncaught, which fails a Playwright test at once and a
 * Vitest run at its end, and every `until` throws it until `forget` is called.
 */
export function reportCrash(name: string, how: string | number | null, log: string): { forget(): void } {
  const error = new Error(`${name} ended unexpectedly (${how}). Its log ends:\n${log.slice(-4000)}`);
  crashes.add(error);
  queueMicrotask(() => {
    throw error;
  });
  return { forget: () => void crashes.delete(error) };
}

export function throwIfCrashed(): void {
  for (const error of crashes) throw error;
}
