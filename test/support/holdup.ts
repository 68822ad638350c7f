import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { reportCrash } from './crashes';
import { pathWithTools } from './tools';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BIN = path.join(ROOT, 'bin/holdup.js');

interface Options {
  /** Added to the environment; undefined takes a variable away. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** In place of `node bin/holdup.js`. */
  command?: string[];
}

// In a test it lives too briefly to gain from the optimising compiler, which takes a third of its work. Not so in the benchmark.
const NODE_FLAGS = process.env.VITEST || process.env.TEST_WORKER_INDEX ? ['--no-opt'] : [];

/** With a home of its own, so that it finds neither the developer's kubeconfig nor their store. */
export function spawnHoldup(
  args: string[],
  { env, cwd, command = [process.execPath, ...NODE_FLAGS, BIN] }: Options = {},
) {
  const home = mkdtempSync(path.join(tmpdir(), 'holdup-home-'));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(HOLDUP_|KUBECONFIG$|KUBERNETES_|XDG_|FORCE_COLOR$|NO_COLOR$|GITHUB_ACTIONS$)/.test(name),
  );
  const [program = '', ...leading] = command;
  const child = spawn(program, [...leading, ...args], {
    cwd: cwd ?? ROOT,
    env: {
      NODE_ENV: process.env.NODE_ENV,
      ...Object.fromEntries(inherited),
      HOME: home,
      PATH: pathWithTools(),
      ...env,
    },
  });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'close').then(([code]) => {
    process.off('exit', kill);
    rmSync(home, { recursive: true, force: true });
    return code as number | null;
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return { child, exited, output };
}

/** Runs a command of the built CLI to its end. */
export async function runHoldup(args: string[], options: Options & { input?: string | Buffer } = {}) {
  const { child, exited, output } = spawnHoldup(args, options);
  child.stdin.on('error', () => {}).end(options.input);
  return { code: await exited, ...output };
}

export type Holdup = Awaited<ReturnType<typeof startHoldup>>;

/** Serves the built app, on a free port unless `--port` is given. Resolves once it listens, before any cluster is read. */
export async function startHoldup(args: string[] = [], options: Options = {}) {
  const { child, exited, output } = spawnHoldup(args, { ...options, env: { HOLDUP_PORT: '0', ...options.env } });
  const log = () => output.stdout + output.stderr;
  const url = await new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stdout }).on('line', (line) => {
      const serving = /Holdup is serving at (http[^\s"]+)/.exec(line)?.[1];
      if (serving) resolve(serving);
    });
    exited.then((code) => reject(new Error(`Holdup exited with ${code}:\n${log()}`)), reject);
  });
  let serving = true;
  let crash: ReturnType<typeof reportCrash> | undefined;
  void exited.then((code) => serving && (crash = reportCrash('Holdup', code ?? child.signalCode, log())));
  const end = (signal: NodeJS.Signals) => {
    serving = false;
    crash?.forget();
    child.kill(signal);
    return exited;
  };
  return {
    /** With the base path, and no slash at its end. */
    url,
    port: Number(new URL(url).port),
    pid: child.pid,
    log,
    /** Both resolve with the exit code. */
    stop: () => end('SIGTERM'),
    kill: () => end('SIGKILL'),
  };
}
