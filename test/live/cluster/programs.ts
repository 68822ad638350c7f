import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { reportCrash } from '../../support/crashes';
import { findProgram } from '../../support/tools';

export type Program = ReturnType<typeof startProgram>;

export function programPath(name: string): string {
  const found = findProgram([name]);
  if (!found) throw new Error(`${name} was not found: put it on PATH. docs/live-tests.md lists what is needed.`);
  return found;
}

/** It gets no environment but `env`, so no proxy and no credentials, and it does not outlive this process. */
export function startProgram(name: string, args: readonly string[], env: Record<string, string> = {}) {
  const child = spawn(programPath(name), args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { NODE_ENV: 'test', GOGC: '300', ...env },
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log = (log + chunk).slice(-4000)));
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'exit').then(([code, signal]) => {
    process.off('exit', kill);
    if (!child.killed) reportCrash(name, code ?? signal, log);
  });
  return { stop: () => (kill(), exited) };
}
