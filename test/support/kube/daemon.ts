import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { reportCrash } from '../crashes';
import { toolPath, type Tool } from '../tools';
import { until } from '../until';

export interface Daemon {
  readonly pid: number;
  kill(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a server that does not outlive this process, and waits until `isReady`. If it dies, the test fails. */
export async function startDaemon(
  tool: Tool,
  args: string[],
  isReady: () => Promise<boolean>,
  options: Pick<SpawnOptions, 'cwd' | 'uid' | 'gid'> = {},
): Promise<Daemon> {
  const child = spawn(toolPath(tool), args, {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, GOGC: '300' },
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log = (log + chunk).slice(-4000)));
  const killNow = () => child.kill('SIGKILL');
  process.once('exit', killNow);

  let serving = false;
  let ended = false;
  let crash: ReturnType<typeof reportCrash> | undefined;
  // `close` comes after the last line of the log, and `exit` may come before it.
  const closed = once(child, 'close')
    .catch((error: Error) => [(log += error.message)])
    .then(([code, signal]) => {
      ended = true;
      process.off('exit', killNow);
      if (serving) crash = reportCrash(tool, code ?? signal, log);
    });

  try {
    await until(`${tool} is ready`, () => ended || isReady(), 170_000);
    if (ended) throw new Error(`${tool} ended at its start`);
  } catch (cause) {
    killNow();
    throw new Error(`${tool} did not start. Its log ends:\n${log}`, { cause });
  }
  serving = true;
  return {
    pid: child.pid!,
    kill(signal = 'SIGKILL') {
      serving = false;
      crash?.forget();
      child.kill(signal);
      return closed;
    },
  };
}
