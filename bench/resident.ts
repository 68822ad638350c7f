import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

export const residentBytes = (pid?: number) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) * 1024;

/** Linux remembers the true peak. Elsewhere the samples must do. */
export function peakBytes(pid: number | undefined, samples = [residentBytes(pid)]): number {
  const file = `/proc/${pid}/status`;
  const kilobytes = existsSync(file) ? /VmHWM:\s*(\d+)/.exec(readFileSync(file, 'utf8'))?.[1] : 0;
  return Math.max(Number(kilobytes) * 1024, ...samples);
}
