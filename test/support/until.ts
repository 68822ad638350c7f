import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfCrashed } from './crashes';

/** Asks until the answer is truthy. An error counts as "not yet", and the last one is reported. */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeout = 120_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeout;
  let cause: unknown;
  for (let pause = 20; Date.now() < deadline; pause = Math.min(pause * 1.5, 250)) {
    throwIfCrashed();
    try {
      const answer = await probe();
      if (answer) return answer;
    } catch (error) {
      cause = error;
    }
    await sleep(pause);
  }
  throw new Error(`Gave up waiting until ${what}`, { cause });
}
