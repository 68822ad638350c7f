// Unlike Node's own, it finds and runs a `.cmd` file on Windows, which is what gcloud and az are there.
import spawn from 'cross-spawn';
import { at, fields, records, text, texts, time, type Fields } from '@/lib/kube/fields';
import { ClusterError } from '../cluster-error';

export interface PluginCredential {
  readonly token: string;
  readonly cert: string;
  readonly key: string;
  readonly expiresAt: number;
}

export interface PluginOptions {
  readonly timeout: number;
  readonly signal: AbortSignal;
  /** Is given the plugin's stderr as it comes: it may ask for a sign-in. */
  readonly onOutput?: (text: string) => void;
}

const LONGEST_OUTPUT = 1 << 20;
const QUOTED_STDERR = 2000;

function parseCredential(output: string): PluginCredential | undefined {
  try {
    const status = fields(at(JSON.parse(output), 'status'));
    const [token, cert, key] = [text(status.token), text(status.clientCertificateData), text(status.clientKeyData)];
    const expiresAt = time(status.expirationTimestamp) ?? Infinity;
    return token || (cert && key) ? { token, cert, key, expiresAt } : undefined;
  } catch {
    return undefined;
  }
}

// client-node's own runner has no timeout, hides stderr until the end, and leaves out KUBERNETES_EXEC_INFO.
function run(exec: Fields, cluster: Fields, { timeout, signal, onOutput }: PluginOptions): Promise<PluginCredential> {
  signal.throwIfAborted();
  const command = text(exec.command);
  const interactive = exec.interactiveMode !== 'Never' && process.stdin.isTTY === true;
  const spec = { interactive, ...(exec.provideClusterInfo === true && { cluster }) };
  const env = {
    ...process.env,
    ...Object.fromEntries(records(exec.env).map(({ name, value }) => [text(name), text(value)])),
    KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec }),
  };
  const child = spawn(command, texts(exec.args), { env, stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'] });

  let [stdout, stderr] = ['', ''];
  child.stdout?.setEncoding('utf8').on('data', (chunk) => (stdout = (stdout + chunk).slice(0, LONGEST_OUTPUT)));
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    stderr = (stderr + chunk).slice(-QUOTED_STDERR);
    onOutput?.(chunk);
  });

  const finished = new AbortController();
  return new Promise<PluginCredential>((resolve, reject) => {
    function fail(what: string, hint = 'Sign in again, and check that kubectl works with this context.') {
      const said = stderr.trim() ? `: ${stderr.trim()}` : '.';
      reject(new ClusterError(`The credential plugin "${command}" ${what}${said}`, { hint }));
    }
    const timer = setTimeout(() => fail(`gave no answer in ${timeout / 1000} s`), timeout);
    finished.signal.addEventListener('abort', () => clearTimeout(timer));
    signal.addEventListener('abort', () => fail('was stopped'), { signal: finished.signal });
    child.on('error', ({ code }: NodeJS.ErrnoException) =>
      fail(code === 'ENOENT' ? 'is not installed' : `cannot be run (${code})`, text(exec.installHint) || undefined),
    );
    child.on('close', (code, killedBy) => {
      const credential = code === 0 && parseCredential(stdout);
      if (credential) resolve(credential);
      else fail(code === 0 ? 'printed no credential' : `failed (${killedBy ?? `exit code ${code}`})`);
    });
  }).finally(() => {
    finished.abort();
    child.kill('SIGKILL');
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
}

const queues = new Map<string, Promise<unknown>>();

/** Contexts that share a plugin take turns, since it may open a browser or bind a port. Others do not wait for it. */
export function runExecPlugin(exec: Fields, cluster: Fields, options: PluginOptions): Promise<PluginCredential> {
  const key = JSON.stringify([exec.command, exec.args, exec.env]);
  const turn = () => run(exec, cluster, options);
  const result = (queues.get(key) ?? Promise.resolve()).then(turn, turn);
  queues.set(key, result);
  return result;
}
