import { expect, test } from 'vitest';
import { until } from '@/test/support/until';
import { runExecPlugin } from './exec-plugin';

const script = (code, more = {}) => ({ apiVersion: 'v1', command: process.execPath, args: ['-e', code], ...more });
const run = (exec, options = {}) =>
  runExecPlugin(
    exec,
    { server: 'https://k8s.example' },
    { timeout: 50_000, signal: new AbortController().signal, ...options },
  );

test('a plugin is given its environment and KUBERNETES_EXEC_INFO', async () => {
  const code = `const {TEAM, KUBERNETES_EXEC_INFO} = process.env;
    console.log(JSON.stringify({status: {token: TEAM + KUBERNETES_EXEC_INFO, expirationTimestamp: '2030-01-01T00:00:00Z'}}))`;
  const more = { env: [{ name: 'TEAM', value: 'a' }], provideClusterInfo: true, interactiveMode: 'Never' };
  const { token, expiresAt } = await run(script(code, more));
  expect(token[0]).toBe('a');
  expect(JSON.parse(token.slice(1))).toEqual({
    apiVersion: 'v1',
    kind: 'ExecCredential',
    spec: { interactive: false, cluster: { server: 'https://k8s.example' } },
  });
  expect(expiresAt).toBe(Date.parse('2030-01-01T00:00:00Z'));
});

test('a failure quotes stderr', async () => {
  await expect(run(script('console.error("SSO session expired"); process.exit(3)'))).rejects.toThrow(
    /failed \(exit code 3\): SSO session expired$/,
  );
});

test('output that is no credential is not quoted, since it may be a token', async () => {
  await expect(run(script('console.log("hunter2")'))).rejects.toThrow(/printed no credential\.$/);
});

test('a plugin that is not installed gives its install hint', async () => {
  const error = await run({ command: 'no-such-holdup-plugin', installHint: 'brew install it' }).catch((e) => e);
  expect(error.problem).toEqual({
    message: 'The credential plugin "no-such-holdup-plugin" is not installed.',
    hint: 'brew install it',
  });
});

test('a plugin that hangs is given up', async () => {
  await expect(run(script('setInterval(() => {}, 1000)'), { timeout: 300 })).rejects.toThrow(/no answer in 0.3 s/);
});

test('stderr is shown while the plugin still waits, and stopping ends it', async () => {
  const stop = new AbortController();
  let shown = '';
  const exec = script('console.error(process.pid + "\\n"); setInterval(() => {}, 1000)');
  const result = run(exec, { signal: stop.signal, onOutput: (text) => (shown += text) });
  await until('the plugin speaks', () => shown);
  stop.abort();
  await expect(result).rejects.toThrow(/was stopped/);
  await expect
    .poll(
      () =>
        Promise.resolve()
          .then(() => process.kill(Number(shown), 0))
          .catch((error) => error.code),
      { timeout: 30_000 },
    )
    .toBe('ESRCH');
});

test('runs of one plugin take turns', async () => {
  let log = '';
  const exec = script(
    `console.error('in'); setTimeout(() => { console.error('out'); console.log('{"status":{"token":"t"}}') }, 200)`,
  );
  await Promise.all([1, 2, 3].map(() => run(exec, { onOutput: (text) => (log += text) })));
  expect(log).toBe('in\nout\n'.repeat(3));
});
