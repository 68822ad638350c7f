import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { toolPath, type Tool } from '../tools';
import { until } from '../until';

export interface Daemon {
  readonly pid: number;
  kill(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a server that does not outlive this process, and waits until `isReady`. */
export async function startDaemon(tool: Tool, args: string[], isReady: () => Promise<boolean>): Promise<Daemon> {
  const child = spawn(toolPath(tool), args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, GOGC: '300' },
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log = (log + chunk).slice(-4000)));
  const killNow = () => child.kill('SIGKILL');
  process.once('exit', killNow);
  const exited = once(child, 'exit').then(() => void process.off('exit', killNow));
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;

  try {
    await until(`${tool} is ready`, () => hasEnded() || isReady(), 170_000);
    if (hasEnded()) throw new Error(`${tool} ended at its start`);
  } catch (cause) {
    killNow();
    throw new Error(`${tool} did not start. Its log ends:\n${log}`, { cause });
  }
  return {
    pid: child.pid!,
    kill(signal = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
  };
}
