import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { at } from '../kube/fields';

const THIS_RUN = randomUUID();

export const newHolder = (): string => [hostname(), process.pid, THIS_RUN, randomUUID()].join(' ');

/** Whether the holder was a process on this host that has since died, so that a restart need not wait out its lease. */
export function isGone(holder: string): boolean {
  const [host, pid, run] = holder.split(' ');
  if (host !== hostname() || run === THIS_RUN) return false;
  // A container's process has the same id after each restart.
  if (Number(pid) === process.pid) return true;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return at(error, 'code') === 'ESRCH';
  }
}
